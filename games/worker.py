"""All that a process runs besides its requests, and how the ASGI application starts it."""

import asyncio
import contextvars
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import connections

from emperor_site.common.outages import Watchdog
from emperor_site.common.processes import side_processes
from emperor_site.common.threads import retry_while_locked, shared_thread, writer_thread
from games.background import bots, deals
from games.background.jobs import Job, Scheduler
from games.background.tasks import cancel_all, supervise
from games.features.announcements import jobs as announcements
from games.features.events import jobs as events
from games.features.fair_play import accesses
from games.features.fair_play import jobs as fair_play
from games.features.invitations import jobs as invitations
from games.features.maintenance import jobs as maintenance
from games.features.moderation import jobs as moderation
from games.features.reviews import jobs as reviews
from games.features.user_data import jobs as user_data
from games.live.hub import Hub
from games.races import heartbeat
from games.races.changes import Change, MovesMade, changes_committed
from games.routing import ROOM_CLASSES

JOBS = [
    *accesses.JOBS,
    *announcements.JOBS,
    *bots.JOBS,
    *deals.JOBS,
    *events.JOBS,
    *fair_play.JOBS,
    *invitations.JOBS,
    *maintenance.JOBS,
    *moderation.JOBS,
    *reviews.JOBS,
    *user_data.JOBS,
    Job(side_processes.stop_if_idle),
]


class Worker:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._watchdog = Watchdog(partial(retry_while_locked, writer_thread.run_even_if_down))
        self.is_ready = asyncio.Event()
        beating = supervise(partial(heartbeat.keep_beating, self.is_ready), "The heartbeat")
        self._tasks = [supervise(self._watchdog.check), beating]
        self.hub = Hub(ROOM_CLASSES)
        self._scheduler = Scheduler(JOBS, self.hub.has_sockets_in)
        changes_committed.connect(self._on_commit)

    async def stop(self) -> None:
        changes_committed.disconnect(self._on_commit)
        await cancel_all([*self._scheduler.tasks, *self.hub.tasks, *self._tasks])
        side_processes.stop()
        self._watchdog.stop()
        for thread in (writer_thread, shared_thread):
            await thread.run_even_if_down(connections.close_all)

    def _on_commit(self, changes: Sequence[Change], **kwargs: object) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._pass_on, changes, context=contextvars.Context())

    def _pass_on(self, changes: Sequence[Change]) -> None:
        self.hub.publish(changes)
        if not all(isinstance(change, MovesMade) for change in changes):
            self._scheduler.wake()


class WorkerMiddleware:
    """Starts the worker at the first event, usually the lifespan's. Gives each scope the `hub`."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._workers: dict[asyncio.AbstractEventLoop, Worker] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        loop = asyncio.get_running_loop()
        worker = self._workers.get(loop) or self._workers.setdefault(loop, Worker())
        # The first heartbeat gives lost time back. A request beside it would find that locked.
        await worker.is_ready.wait()
        if scope["type"] == "lifespan":
            await receive()
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await self._workers.pop(loop).stop()
            await send({"type": "lifespan.shutdown.complete"})
        else:
            await self._application(scope | {"hub": worker.hub}, receive, send)
