"""The races' clock, and the features' jobs. A feature's `JOBS` lists each with its lane."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

from emperor_site.common import steady
from emperor_site.common.pools import IDLE_SECONDS
from emperor_site.common.processes import SideProcess
from emperor_site.common.refusals import DATABASE_FAULTS
from games.races.changes import Change, MovesMade, changes_committed
from games.races.locking import advance_unless_locked, due_races

from .tasks import DatabaseThread, cancel_all, supervise

# Doing a job twice does no harm, so a claim need only outlast most jobs.
LEASE = timedelta(seconds=20)
CLOCK_EVERY = 0.5  # so that it learns of a countdown of 1 s before that ends
SHORTEST_PAUSE = 0.05

M = TypeVar("M", bound=Model)


class Lane(NamedTuple):
    """A side process, and a loop that does the first of the lane's jobs that finds work."""

    name: str
    niceness: int = 10  # live races come first
    pause: float = 5  # seconds, after no job has found any
    shortest_pause: float = SHORTEST_PAUSE  # after which a change to any race here ends the pause
    first_after: float = 0  # seconds from the start of the worker, or from a fault


SPARE_TIME = Lane("spare time", niceness=19, shortest_pause=0.9)
# A server at home may never run for an hour, so it begins soon.
TIDYING = Lane("tidying up", pause=3600, shortest_pause=3600, first_after=60)

# It does one piece of work, and returns whether there was any.
Job = Callable[[DatabaseThread, SideProcess], Awaitable[bool]]


def claim(jobs: QuerySet[M]) -> M | None:
    """The first job that no worker has claimed lately. Its model has a `claimed_at` column."""
    now = steady.now()
    free: Any = jobs.exclude(claimed_at__gt=now - LEASE)
    job: M | None = free.first()
    return job if job and free.filter(pk=job.pk).update(claimed_at=now) else None


class Background:
    def __init__(self, database: DatabaseThread, jobs: Sequence[tuple[Lane, Job]]) -> None:
        self._database = database
        lanes = defaultdict(list)
        for lane, job in jobs:
            lanes[lane].append(job)
        self._processes = {lane: SideProcess(lane.niceness, IDLE_SECONDS) for lane in lanes}
        self._loop, self._sleepers = asyncio.get_running_loop(), list[asyncio.Event]()
        self._clock_woken = self._new_sleeper()
        changes_committed.connect(self._hear)
        self._tasks = [supervise(self._keep_time), *(self._open(*lane) for lane in lanes.items())]

    async def stop(self) -> None:
        changes_committed.disconnect(self._hear)
        await cancel_all(self._tasks)
        for process in self._processes.values():
            process.stop()

    def _open(self, lane: Lane, jobs: list[Job]) -> asyncio.Task[None]:
        woken = self._new_sleeper()

        async def do_a_job() -> None:
            woken.clear()
            for job in jobs:
                if await job(self._database, self._processes[lane]):
                    return
            await _sleep(lane.pause, woken, lane.shortest_pause)

        return supervise(do_a_job, f"The lane for {lane.name}", lane.first_after)

    async def _keep_time(self) -> None:
        """One race at a time, and for at most half of the time, since moves need the database."""
        self._clock_woken.clear()
        codes, next_at = await self._database.run(due_races)
        for code in codes:
            began = time.monotonic()
            with suppress(*DATABASE_FAULTS):  # it stays due, and the next round reports an outage
                await self._database.run_once(advance_unless_locked, code)
            await asyncio.sleep(min(time.monotonic() - began, SHORTEST_PAUSE))
        wait = (next_at - steady.now()).total_seconds() if next_at else CLOCK_EVERY
        await _sleep(0 if codes else min(wait, CLOCK_EVERY), self._clock_woken)

    def _new_sleeper(self) -> asyncio.Event:
        self._sleepers.append(asyncio.Event())
        return self._sleepers[-1]

    def _hear(self, changes: Sequence[Change], **kwargs: object) -> None:
        if not (self._loop.is_closed() or all(isinstance(one, MovesMade) for one in changes)):
            for sleeper in self._sleepers:
                self._loop.call_soon_threadsafe(sleeper.set)


async def _sleep(seconds: float, unless: asyncio.Event, at_least: float = SHORTEST_PAUSE) -> None:
    await asyncio.sleep(at_least)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds - at_least):
            await unless.wait()
