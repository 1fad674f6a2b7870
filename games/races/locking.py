"""x"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from emperor_site.common.refusals import NoSuchRace
from games.models import Race

from .lifecycle import _settle
from .news import save

_SETTLED_AT_ONCE = 50


def lock_races(codes: Collection[str]) -> tuple[dict[str, Race], datetime]:
    """The races, settled and locked until the transaction ends, and the time of it."""
    # In order of id, so that two transactions never wait for each other.
    races = list(Race.objects.select_for_update().filter(code__in=codes).order_by("id"))
    now = timezone.now()
    for race in races:
        if race.is_due(now):
            if _settle(race, now):
                save(race)
            else:
                race.save(update_fields=["due_at"])
    return {race.code: race for race in races}, now


def lock_race(code: str) -> tuple[Race, datetime]:
    races, now = lock_races([Race.tidy_code(code)])
    if not races:
        raise NoSuchRace
    return races.popitem()[1], now


def settle_due_races() -> datetime | None:
    """Move on the races whose time has come. Returns when the next is due."""
    waiting = Race.objects.exclude(due_at=None).order_by("due_at")
    due = waiting.filter(due_at__lte=timezone.now()).values_list("code", flat=True)
    if codes := list(due[:_SETTLED_AT_ONCE]):
        with transaction.atomic():
            lock_races(codes)
    return waiting.values_list("due_at", flat=True).first()
