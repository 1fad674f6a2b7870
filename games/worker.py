"""All that a process runs besides its requests, and how the ASGI application starts it."""

import asyncio
from typing import Any

from games.background.jobs import Background
from games.background.tasks import DatabaseThread
from games.live.hub import Hub


class Worker:
    """ASGI middleware. The first event starts it, and most servers send one at start-up."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._of_loop: dict[asyncio.AbstractEventLoop, tuple[Hub, Background, DatabaseThread]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (loop := asyncio.get_running_loop()) not in self._of_loop:
            writing = DatabaseThread("writer")
            self._of_loop[loop] = Hub(writing), Background(writing), writing
        if scope["type"] != "lifespan":
            await self._application(scope | {"hub": self._of_loop[loop][0]}, receive, send)
            return
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        hub, background, writing = self._of_loop.pop(loop)
        await background.stop()
        await hub.stop()
        await writing.close()
        await send({"type": "lifespan.shutdown.complete"})
