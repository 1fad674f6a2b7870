"""The races' clock, and the features' jobs. A feature's `JOBS` lists each with its lane."""

import asyncio
import contextvars
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from datetime import timedelta
from typing import Any, ClassVar, NamedTuple, TypeVar, TypeVarTuple

from django.db.models import Model, QuerySet
from django.utils import timezone

from games.features import feature_modules
from games.races.locking import advance_due_races

from .processes import SideProcess
from .tasks import DatabaseThread, cancel_all, supervise

# Doing a job twice does no harm, so a claim need only outlast most jobs.
LEASE = timedelta(seconds=20)
CLOCK_EVERY = 0.5  # so that it learns of a countdown of 1 s before that ends
CLOCK_AT_MOST_EVERY = 0.05  # so that many scripted moves share a transaction

M = TypeVar("M", bound=Model)
Args = TypeVarTuple("Args")
T = TypeVar("T")


class Lane(NamedTuple):
    """A side process, and a loop that does the first of the lane's jobs that finds work."""

    name: str
    niceness: int = 10  # live races come first
    pause: float = 0.3  # seconds, after no job has found any
    first_after: float = 0  # seconds from the start of the worker, or from a fault
    stop_after: float | None = None  # seconds without work, after which the process ends


SPARE_TIME = Lane("spare time", niceness=19, pause=0.9)

# It does one piece of work, and returns whether there was any.
Job = Callable[[DatabaseThread, SideProcess], Awaitable[bool]]


def claim(jobs: QuerySet[M]) -> M | None:
    """The first job that no worker has claimed lately. Its model has a `claimed_at` column."""
    now = timezone.now()
    free: Any = jobs.exclude(claimed_at__gt=now - LEASE)
    job: M | None = free.order_by("pk").first()
    return job if job and free.filter(pk=job.pk).update(claimed_at=now) else None


class Background:
    _latest: ClassVar["Background | None"] = None

    @classmethod
    def of_this_process(cls) -> "Background | None":
        """For other threads. A shell has none."""
        return cls._latest if cls._latest and cls._latest._loop.is_running() else None

    def __init__(self, database: DatabaseThread) -> None:
        self._loop, self._database = asyncio.get_running_loop(), database
        self._processes: dict[Lane, SideProcess] = {}
        self._stopped = False
        lanes = defaultdict(list)
        for feature in feature_modules("jobs"):
            for lane, job in feature.JOBS:
                lanes[lane].append(job)
        self._tasks = [supervise(self._keep_time), *(self._open(*lane) for lane in lanes.items())]
        Background._latest = self

    async def stop(self) -> None:
        self._stopped, Background._latest = True, None
        await cancel_all(self._tasks)
        for process in self._processes.values():
            process.stop()

    def wait_for(self, lane: Lane, function: Callable[[*Args], T], *args: *Args) -> T:
        """For a request's thread: what `function` returns in the lane's process."""

        async def run() -> T:
            if self._stopped:
                raise BrokenExecutor
            return await self._process_of(lane).run(function, *args)

        context = contextvars.Context()
        return context.run(asyncio.run_coroutine_threadsafe, run(), self._loop).result()

    def _process_of(self, lane: Lane) -> SideProcess:
        return self._processes.setdefault(lane, SideProcess(lane.niceness, lane.stop_after))

    def _open(self, lane: Lane, jobs: list[Job]) -> asyncio.Task[None]:
        async def do_a_job() -> None:
            for job in jobs:
                if await job(self._database, self._process_of(lane)):
                    return
            await asyncio.sleep(lane.pause)

        return supervise(do_a_job, f"The lane for {lane.name}", lane.first_after)

    async def _keep_time(self) -> None:
        due = await self._database.run(advance_due_races)
        wait = (due - timezone.now()).total_seconds() if due else CLOCK_EVERY
        await asyncio.sleep(min(max(wait, CLOCK_AT_MOST_EVERY), CLOCK_EVERY))
