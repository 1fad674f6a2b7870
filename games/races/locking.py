"""The lock under which a race changes. Whoever takes it first brings the race up to date.

That may start it, play its scripts or finish it, so no action ever sees a race that is overdue.
"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from emperor_site.common.refusals import NoSuchRace
from games.models import Race

from .lifecycle import advance_race

_ADVANCED_AT_ONCE = 50


def lock_and_advance_all(codes: Collection[str]) -> tuple[dict[str, Race], datetime]:
    """The races, locked until the transaction ends, and the time that they have been brought to."""
    # In order of id, so that two transactions never wait for each other.
    races = list(Race.objects.select_for_update().filter(code__in=codes).order_by("id"))
    now = timezone.now()
    for race in races:
        if race.is_due(now):
            advance_race(race, now)
    return {race.code: race for race in races}, now


def lock_and_advance(code: str) -> tuple[Race, datetime]:
    races, now = lock_and_advance_all([Race.tidy_code(code)])
    if not races:
        raise NoSuchRace
    return races.popitem()[1], now


def advance_due_races() -> datetime | None:
    """Move on the races whose time has come. Returns when the next is due."""
    waiting = Race.objects.exclude(due_at=None).order_by("due_at")
    due = waiting.filter(due_at__lte=timezone.now()).values_list("code", flat=True)
    if codes := list(due[:_ADVANCED_AT_ONCE]):
        with transaction.atomic():
            lock_and_advance_all(codes)
    return waiting.values_list("due_at", flat=True).first()
