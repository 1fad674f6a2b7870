"""Running the races' clock and the jobs. Each job has a background task of its own."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from django.db.models import Model, QuerySet

from emperor_site.common import steady
from emperor_site.common.processes import side_processes
from emperor_site.common.refusals import DATABASE_FAULTS
from emperor_site.common.threads import shared_thread
from games.races.locking import advance, next_deadlines

from .tasks import supervise

Args = TypeVarTuple("Args")
T = TypeVar("T")
M = TypeVar("M", bound=Model)

# Doing a piece of work twice does no harm, so a claim need only outlast most of them.
LEASE = timedelta(seconds=20)
CLOCK_EVERY = 0.5  # so that the clock learns of a countdown of 1 s before that ends
SHORTEST_PAUSE = 0.05


class Job(NamedTuple):
    """A function that does one piece of work, and returns whether to call it again at once.

    A plain function runs in the shared thread. Times are in seconds.
    """

    work: Callable[[], Awaitable[bool] | bool | None]
    every: float = 5
    sooner_after: float | None = None  # a change to a race ends its pause, once this has passed
    first_after: float = 0  # from the worker's start, or from a fault


def hourly(work: Callable[[], bool]) -> Job:
    return Job(work, every=3600, first_after=60)  # a server at home may never run for an hour


def unclaimed(pieces: QuerySet[M]) -> QuerySet[M]:
    """Those that no worker has claimed lately. Their model has a `claimed_at` column."""
    return pieces.exclude(claimed_at__gt=steady.now() - LEASE)


def claim(pieces: QuerySet[M]) -> M | None:
    """The first that is unclaimed."""
    free = unclaimed(pieces)
    piece = free.first()
    return piece if piece and free.filter(pk=piece.pk).update(claimed_at=steady.now()) else None


async def in_side_process(function: Callable[[*Args], T], *args: *Args) -> T:
    return await asyncio.wrap_future(side_processes.submit(function, *args))


class Scheduler:
    def __init__(self, jobs: Sequence[Job], is_watched: Callable[[str], bool]) -> None:
        self._is_watched = is_watched
        self._were_due: list[tuple[str, ...]] = []
        self._clock_woken = asyncio.Event()
        self._wake_ups = [self._clock_woken]
        self.tasks = [supervise(self._advance_due_races), *map(self._start, jobs)]

    def wake(self) -> None:
        """A race has changed, so there may be work."""
        for woken in self._wake_ups:
            woken.set()

    def _start(self, job: Job) -> asyncio.Task[None]:
        self._wake_ups.append(woken := asyncio.Event())
        is_async = inspect.iscoroutinefunction(job.work)

        async def work_or_pause() -> None:
            woken.clear()
            work: Any = job.work() if is_async else shared_thread.run(job.work)
            if not await work:
                await _pause(job.every, woken, at_least=job.sooner_after or job.every)

        return supervise(work_or_pause, f"The job {job.work.__name__}", job.first_after)

    async def _advance_due_races(self) -> None:
        """One deadline at a time, and for at most half of the time, since moves need the database.

        A race with no socket here waits for the next round, so that its own workers get it first.
        """
        self._clock_woken.clear()
        deadlines = await shared_thread.run(next_deadlines)
        watched = {
            codes: at for codes, at in deadlines.items() if any(map(self._is_watched, codes))
        }
        due = [codes for codes, at in deadlines.items() if at <= steady.now()]
        ours = [codes for codes in due if codes in watched or codes in self._were_due]
        self._were_due = due
        is_lagging = False
        for codes in ours:
            began = time.monotonic()
            with suppress(*DATABASE_FAULTS):  # it stays due, and the next round reports an outage
                step = partial(advance, *codes, skip_locked=True)
                is_lagging |= await shared_thread.run_once(step)
            await asyncio.sleep(min(time.monotonic() - began, SHORTEST_PAUSE))
        if is_lagging:
            return
        next_at = min(watched.values(), default=None)
        wait = (next_at - steady.now()).total_seconds() if next_at else CLOCK_EVERY
        await _pause(min(wait, CLOCK_EVERY), self._clock_woken, at_least=SHORTEST_PAUSE)


async def _pause(seconds: float, unless: asyncio.Event, *, at_least: float) -> None:
    await asyncio.sleep(at_least)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds - at_least):
            await unless.wait()
