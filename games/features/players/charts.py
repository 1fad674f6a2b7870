"""The two charts of a profile. Coordinates are in percent, so that a chart fits any width."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import pairwise
from statistics import fmean, mode
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncWeek
from django.utils import timezone

from accounts.models import User
from emperor_site.common import steady
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.models import GameStatus, Seat
from games.models.seat import SeatQuerySet
from games.races.formats import SPRINT

from .queries import LATEST_FIRST, first_places

MOST_GAMES, GAMES_AVERAGED = 100, 10
MOST_WEEKS, FEWEST_WEEKS = 12, 4
MOST_SPRINTS = 300
_MINUTE = 60_000
_MOST_GRID_LINES = 5


class Mark(NamedTuple):
    at: datetime | None
    variant: str
    best: int
    x: float
    y: float


class Week(NamedTuple):
    monday: date
    x: float
    races: int
    firsts: int
    times: list[tuple[int, float]]  # each with its y, the quickest first


def score_chart(user: User) -> dict[str, Any] | None:
    """The latest scores, evenly spaced so that one evening's do not pile up. Needs two games."""
    # A sprint's score stops at its target, so it would look like a bad game.
    results = Seat.objects.filter(user=user).results().of_whole_games().order_by(*LATEST_FIRST)
    games = list(
        results.values_list("race__finished_at", "race__variant", "game__best")[:MOST_GAMES]
    )
    if len(games) < 2:
        return None
    marks = [
        Mark(at, variant, best, _x(index, len(games)), _y(best, len(CARDS)))
        for index, (at, variant, best) in enumerate(reversed(games))
    ]
    played = [variant for variant in VARIANTS if variant in {mark.variant for mark in marks}]
    return {
        "grid": [(best, _y(best, len(CARDS))) for best in range(0, len(CARDS) + 1, 26)],
        "marks": marks,
        "trend": [step for variant in played for step in pairwise(_averages(marks, variant))],
        "variants": played,
        "averaged": GAMES_AVERAGED,
        "lowest": min(mark.best for mark in marks),
        "highest": max(mark.best for mark in marks),
    }


def _averages(marks: list[Mark], variant: str) -> Iterator[tuple[float, float]]:
    """A moving average of one variant. Across variants, a switch would look like lost skill."""
    own = [mark for mark in marks if mark.variant == variant]
    for count, last in enumerate(own, start=1):
        yield last.x, round(fmean(mark.y for mark in own[:count][-GAMES_AVERAGED:]), 2)


def week_chart(user: User) -> dict[str, Any] | None:
    """Sprint times, races and first places by week, in the current time zone. None if no races."""
    mondays = [_monday_of(steady.now()) - timedelta(weeks=n) for n in reversed(range(MOST_WEEKS))]
    lately = {"race__finished_at__date__gte": mondays[0]}
    results = Seat.objects.filter(user=user, race__together=False, **lately).results()
    races = _count_by_week(results.filter(race__seats__gt=1))
    firsts = _count_by_week(first_places(user).filter(**lately))
    variant, times = _sprint_times(results)
    if not (active := {*races, *times}):
        return None
    mondays = mondays[min(mondays.index(min(active)), MOST_WEEKS - FEWEST_WEEKS) :]

    slowest = math.ceil(max(map(max, times.values()), default=1) / _MINUTE) or 1
    step = math.ceil(slowest / _MOST_GRID_LINES)
    top = step * math.ceil(slowest / step) * _MINUTE
    weeks = []
    for index, monday in enumerate(mondays):
        marks = [(ms, _y(ms, top)) for ms in sorted(times.get(monday, []))]
        weeks.append(Week(monday, _x(index, len(mondays)), races[monday], firsts[monday], marks))
    return {
        "player": user.player,
        "weeks": weeks,
        "most_races": max(races.values(), default=1),
        "target": SPRINT.settings["target"],
        "variant": variant,
        "quickest": min(map(min, times.values()), default=None),
        "grid": [(ms // _MINUTE, _y(ms, top)) for ms in range(0, top + 1, step * _MINUTE)],
        "trend": list(pairwise((week.x, week.times[0][1]) for week in weeks if week.times)),
    }


def _sprint_times(results: SeatQuerySet) -> tuple[str | None, dict[date, list[int]]]:
    """The variant with the most sprints that were won unaided, and their times by week."""
    won = results.filter(race__target=SPRINT.settings["target"], game__status=GameStatus.WON)
    latest = won.unaided().order_by(*LATEST_FIRST)[:MOST_SPRINTS]
    sprints = latest.values_list("race__finished_at", "race__variant", "game__best_ms")
    usual = mode(variant for _, variant, _ in sprints) if sprints else None
    times = defaultdict(list)
    for at, variant, ms in sprints:
        if at and variant == usual:
            times[_monday_of(at)].append(ms)
    return usual, times


def _count_by_week(seats: QuerySet[Seat]) -> Counter[date]:
    weeks = seats.order_by().values_list(TruncWeek("race__finished_at")).annotate(Count("pk"))
    return Counter({monday.date(): count for monday, count in weeks})


def _monday_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def _x(index: int, count: int) -> float:
    return round(100 * (index + 0.5) / count, 2)


def _y(value: int, top: int) -> float:
    return round(100 * (1 - value / top), 2)
