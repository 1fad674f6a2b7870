"""Sharing out slow work among workers."""

from datetime import timedelta
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone

# Doing a job twice does no harm, so a claim need only outlast most jobs.
LEASE = timedelta(seconds=20)

M = TypeVar("M", bound=Model)


def claim(jobs: QuerySet[M]) -> M | None:
    """The first job that no worker has claimed lately. Its model has a `claimed_at` column."""
    now = timezone.now()
    free: Any = jobs.exclude(claimed_at__gt=now - LEASE)
    job: M | None = free.order_by("pk").first()
    return job if job and free.filter(pk=job.pk).update(claimed_at=now) else None
