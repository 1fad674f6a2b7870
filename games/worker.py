"""All that a process runs besides its requests, and how the ASGI application starts it."""

import asyncio
from typing import Any

from emperor_site.common import steady
from emperor_site.common.outages import Watchdog
from emperor_site.common.pools import Pool
from games.background import bots, deals
from games.background.jobs import Background
from games.background.tasks import DatabaseThread, cancel_all, supervise
from games.features.events import jobs as events
from games.features.invitations import jobs as invitations
from games.features.reviews import jobs as reviews
from games.features.user_data import jobs as user_data
from games.live.hub import Hub
from games.races.attendance import note_serving_since
from games.routing import SOURCES

# Reviews come before deals, as the pool is filled in the same spare time.
JOBS = [
    job for module in (user_data, bots, events, invitations, reviews, deals) for job in module.JOBS
]


class Parts:
    """Only moves use the writer's thread, so no other work is ever ahead of one."""

    def __init__(self) -> None:
        note_serving_since(steady.now())
        self._threads = [DatabaseThread(name) for name in ("writer", "reader", "chores")]
        writing, self.reading, chores = self._threads
        self._watchdog = Watchdog(writing.run_even_in_an_outage)
        self._watching = supervise(self._watchdog.check)
        self.hub, self._background = (
            Hub(writing, self.reading, chores, SOURCES),
            Background(chores, JOBS),
        )

    async def stop(self) -> None:
        await self._background.stop()
        await self.hub.stop()
        Pool.stop_all()
        await cancel_all([self._watching])
        self._watchdog.stop()
        for thread in self._threads:
            await thread.close()
        note_serving_since(None)


class Worker:
    """ASGI middleware. The first event starts it, and most servers send one at start-up."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._of_loop: dict[asyncio.AbstractEventLoop, Parts] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        loop = asyncio.get_running_loop()
        parts = self._of_loop.get(loop) or self._of_loop.setdefault(loop, Parts())
        if scope["type"] == "lifespan":
            await receive()
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await self._of_loop.pop(loop).stop()
            await send({"type": "lifespan.shutdown.complete"})
        else:
            ours = {"hub": parts.hub, "read": parts.reading.run}
            await self._application(scope | ours, receive, send)
