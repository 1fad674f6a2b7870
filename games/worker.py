"""All that a process runs besides its requests, and how the ASGI application starts it."""

import asyncio
from typing import Any, ClassVar

from games.background.jobs import Background
from games.background.tasks import DatabaseThread
from games.live.hub import Hub


class Worker:
    of_loop: ClassVar[dict[asyncio.AbstractEventLoop, "Worker"]] = {}

    def __init__(self) -> None:
        self._writing = DatabaseThread("writer")
        self.hub, self.background = Hub(self._writing), Background(self._writing)

    async def stop(self) -> None:
        await self.background.stop()
        await self.hub.stop()
        await self._writing.close()


def with_worker(application: Any) -> Any:
    """ASGI middleware. The first event starts the worker, and most servers send one at start-up."""

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        loop = asyncio.get_running_loop()
        worker = Worker.of_loop.get(loop) or Worker.of_loop.setdefault(loop, Worker())
        if scope["type"] != "lifespan":
            await application(scope | {"hub": worker.hub}, receive, send)
            return
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await Worker.of_loop.pop(loop).stop()
        await send({"type": "lifespan.shutdown.complete"})

    return serve
