"""Giving time back to races, so that no outage decides one.

Moves, scripts and idle limits all count on the race clock, so moving `starts_at` moves them too.
"""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import F, Max, QuerySet, Value
from django.db.models.functions import Coalesce, Least

from emperor_site.common import steady
from games.models import Race, RaceStatus, Seat
from games.models.seat import PEOPLE

from .changes import announce_versions
from .seal import seal_daily_deal
from .signals import times_moved

logger = logging.getLogger(__name__)

TIME_TO_RETURN = timedelta(seconds=8)  # for every page to connect again, and send what it has kept

_UNFINISHED = (RaceStatus.LOBBY, RaceStatus.COUNTDOWN, RaceStatus.RUNNING)
_TIMES = ("gathers_until", "starts_at", "ends_at", "due_at", "resumed_at")


def move_races(gap: timedelta, lost: timedelta, now: datetime) -> None:
    """Move every unfinished race by `gap`. Of that, `lost` was an outage, and the rest a jump."""
    races = Race.objects.filter(status__in=_UNFINISHED)
    list(races.select_for_update(no_key=True).order_by("id").values_list("id"))  # locks them
    races.update(
        version=F("version") + 1,
        first_starts_at=Coalesce("first_starts_at", "starts_at"),
        **{name: F(name) + gap for name in _TIMES},
    )
    seen = Seat.objects.filter(race__in=races, seen_at__isnull=False)
    seen.update(seen_at=Least(F("seen_at") + gap, Value(now)))
    for race in races.filter(daily__sealed_until__lt=F("ends_at"), ghosts__isnull=True):
        seal_daily_deal(race)
    under_way = races.filter(starts_at__isnull=False)
    if lost:
        _resume(under_way, lost, now)
    times_moved.send(Race, gap=gap, lost=lost)
    announce_versions(races)
    transaction.on_commit(partial(_log, gap, lost, under_way.count()))


def _resume(races: QuerySet[Race], lost: timedelta, now: datetime) -> None:
    races.update(resumed_at=now, lost_ms=F("lost_ms") + lost // timedelta(milliseconds=1))
    # Moves were stored after the last heartbeat too, and no later move may count as earlier.
    moved = races.filter(seating__kind__in=PEOPLE).annotate(last_ms=Max("seating__game__ms"))
    for race in moved.filter(last_ms__gt=0).only("starts_at"):
        if (after := race.time_at(race.last_ms + 1)) > now:
            races.filter(pk=race.pk).update(resumed_at=after)


def time_of_move(race: Race, arrived: datetime, now: datetime) -> datetime:
    """When it arrived. But after an outage, who happens to be back first must not matter."""
    arrived = steady.corrected(arrived, now)
    return race.resumed_at if race.resumed_at and are_returning(race, arrived) else arrived


def are_returning(race: Race, now: datetime) -> bool:
    """Whether its players may still be on their way back after an outage."""
    return race.resumed_at is not None and now < race.resumed_at + TIME_TO_RETURN


def _log(gap: timedelta, lost: timedelta, races: int) -> None:
    level, jump = logging.WARNING if races else logging.INFO, (gap - lost).total_seconds()
    if lost:
        text = "No worker could store moves for %d s. That is given back. Races under way: %d."
        logger.log(level, text, round(lost.total_seconds()), races)
    if not lost or jump >= steady.SMALLEST_JUMP:
        text = "The times of races and events have moved by %+d s, with the clock. Under way: %d."
        logger.log(level, text, round(jump), races)
