"""What a feature's jobs.py is made of. Its `JOBS` is a list of a lane and a job each."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

from .processes import SideProcess
from .tasks import DatabaseThread

# Doing a job twice does no harm, so a claim need only outlast most jobs.
LEASE = timedelta(seconds=20)

M = TypeVar("M", bound=Model)


class Lane(NamedTuple):
    """A side process, and a loop that does the first of the lane's jobs that finds work."""

    name: str
    niceness: int = 10  # live races come first
    pause: float = 0.3  # seconds, after no job has found any
    first_after: float = 0
    rest_after: float | None = None  # seconds without work, after which the process ends


SPARE_TIME = Lane("spare time", niceness=19, pause=0.9)

# It does one piece of work, and returns whether there was any.
Job = Callable[[DatabaseThread, SideProcess], Awaitable[bool]]


def claim(jobs: QuerySet[M]) -> M | None:
    """The first job that no worker has claimed lately. Its model has a `claimed_at` column."""
    now = timezone.now()
    free: Any = jobs.exclude(claimed_at__gt=now - LEASE)
    job: M | None = free.order_by("pk").first()
    return job if job and free.filter(pk=job.pk).update(claimed_at=now) else None
