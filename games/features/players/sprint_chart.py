"""A profile's picture of progress, week by week: sprint times above, and races and firsts below.

Places are in percent, so that it fits any width.
"""

import math
from collections import Counter
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncWeek
from django.utils import timezone

from accounts.models import User
from emperor_site.common import steady
from games.models import GameStatus, Seat
from games.models.seat import SeatQuerySet
from games.races.formats import SPRINT

from .queries import firsts_of

MOST_WEEKS, FEWEST_WEEKS = 12, 4
MOST_SPRINTS = 300
_MINUTE = 60_000
_MOST_GRID_LINES = 5


class Sprint(NamedTuple):
    week: date  # its Monday
    variant: str
    ms: int


class Week(NamedTuple):
    monday: date
    x: float
    races: int
    firsts: int
    times: list[tuple[int, float]]  # each with its height, the quickest first


def of(user: User) -> dict[str, Any] | None:
    """By the weeks of the current time zone. None for someone who has not raced in them."""
    now = steady.now()
    mondays = [_monday_of(now) - timedelta(weeks=n) for n in reversed(range(MOST_WEEKS))]
    lately = {"race__finished_at__date__gte": mondays[0]}
    results = Seat.objects.filter(user=user, race__together=False, **lately).results()
    races = _by_week(results.filter(race__seats__gt=1))
    firsts = _by_week(firsts_of(user).filter(**lately))
    sprints = _sprints_among(results)
    if not (active := {*races, *(sprint.week for sprint in sprints)}):
        return None
    mondays = mondays[min(mondays.index(min(active)), MOST_WEEKS - FEWEST_WEEKS) :]

    slowest = math.ceil(max((sprint.ms for sprint in sprints), default=1) / _MINUTE) or 1
    step = math.ceil(slowest / _MOST_GRID_LINES)
    top = step * math.ceil(slowest / step) * _MINUTE

    def height(ms: int) -> float:
        return round(100 * (1 - ms / top), 2)

    weeks = [
        Week(
            monday,
            round(100 * (number + 0.5) / len(mondays), 2),
            races[monday],
            firsts[monday],
            sorted((one.ms, height(one.ms)) for one in sprints if one.week == monday),
        )
        for number, monday in enumerate(mondays)
    ]
    return {
        "player": user.player,
        "weeks": weeks,
        "most_races": max(races.values(), default=1),
        "target": SPRINT.settings["target"],
        "variant": sprints[0].variant if sprints else None,
        "quickest": min((sprint.ms for sprint in sprints), default=None),
        "grid": [(ms // _MINUTE, height(ms)) for ms in range(0, top + 1, step * _MINUTE)],
        "trend": list(pairwise((week.x, week.times[0][1]) for week in weeks if week.times)),
    }


def _monday_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def _by_week(seats: QuerySet[Seat]) -> Counter[date]:
    weeks = seats.order_by().values_list(TruncWeek("race__finished_at")).annotate(Count("pk"))
    return Counter({monday.date(): count for monday, count in weeks})


def _sprints_among(results: SeatQuerySet) -> list[Sprint]:
    """Those that reached the line unaided, on an unknown deal, in the variant with the most."""
    won = results.filter(race__target=SPRINT.settings["target"], game__status=GameStatus.WON)
    latest = won.unaided().order_by("-race__finished_at")
    rows = latest.values_list("race__finished_at", "race__variant", "game__best_ms")[:MOST_SPRINTS]
    sprints = [Sprint(_monday_of(at), variant, ms) for at, variant, ms in rows if at]
    usual = [variant for variant, _ in Counter(one.variant for one in sprints).most_common(1)]
    return [sprint for sprint in sprints if sprint.variant in usual]
