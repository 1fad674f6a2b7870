"""The charts of a profile. Coordinates are in percent, so that a chart fits any width."""

import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import fmean, mode
from typing import Any, NamedTuple

from django.db.models import Count
from django.db.models.functions import TruncWeek
from django.utils import timezone

from accounts.models import User
from emperor_site.common import steady
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.features.ladder import queries as ladder
from games.models import Seat
from games.races.bots import rungs

from .queries import IS_WIN, LATEST_FIRST, timed_sprints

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
    games: int
    wins: int


class WeeksTimes(NamedTuple):
    week: Week
    times: list[tuple[int, float]]  # each with its y, the fastest first


def rating_chart(user: User) -> dict[str, Any] | None:
    """The latest ladder ratings, between the lines of the bots that are nearest to them."""
    if not (steps := ladder.history_of(user.pk, MOST_GAMES)):
        return None
    ratings = [steps[0].before, *(step.after for step in steps)]
    lowest, highest, bots = min(ratings), max(ratings), rungs()
    bottom = max((rung.rating for rung in bots if rung.rating <= lowest), default=lowest - 1)
    top = min((rung.rating for rung in bots if rung.rating > highest), default=highest)

    def y(rating: int) -> float:
        return _y(rating - bottom, top - bottom)

    points = [(_x(index, len(ratings)), y(rating)) for index, rating in enumerate(ratings)]
    return {
        "grid": [(rung, y(rung.rating)) for rung in bots if bottom <= rung.rating <= top],
        "trend": list(pairwise(points)),
        "now": points[-1],
        "first": steps[0],
        "last": steps[-1],
        "highest": highest,
    }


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
    """Games, wins and sprint times by week, in the current time zone. None without any."""
    mondays = [_monday_of(steady.now()) - timedelta(weeks=n) for n in reversed(range(MOST_WEEKS))]
    since = datetime.combine(mondays[0], time(), timezone.get_current_timezone())
    results = user.seats.results().filter(race__finished_at__gte=since).order_by()
    by_week = results.values_list(TruncWeek("race__finished_at"))
    rows = by_week.annotate(games=Count("pk"), wins=Count("pk", filter=IS_WIN))
    if not (counts := {monday.date(): (games, wins) for monday, games, wins in rows}):
        return None
    mondays = mondays[min(mondays.index(min(counts)), MOST_WEEKS - FEWEST_WEEKS) :]
    weeks = [
        Week(monday, _x(index, len(mondays)), *counts.get(monday, (0, 0)))
        for index, monday in enumerate(mondays)
    ]
    return {
        "player": user.player,
        "weeks": weeks,
        "most_games": max(week.games for week in weeks),
        **_sprint_times(user, since, weeks),
    }


def _sprint_times(user: User, since: datetime, weeks: list[Week]) -> dict[str, Any]:
    """For the variant that they sprint most, a series of times to each line, the longer first."""
    latest = timed_sprints(user).filter(race__finished_at__gte=since).order_by(*LATEST_FIRST)
    fields = ("race__variant", "race__target", "race__finished_at", "game__best_ms")
    if not (sprints := latest.values_list(*fields)[:MOST_SPRINTS]):
        return {}
    usual = mode(variant for variant, *_ in sprints)
    times = defaultdict(list)
    for variant, target, at, ms in sprints:
        if at and variant == usual:
            times[target, _monday_of(at)].append(ms)

    slowest = math.ceil(max(map(max, times.values())) / _MINUTE) or 1
    step = math.ceil(slowest / _MOST_GRID_LINES)
    top = step * math.ceil(slowest / step) * _MINUTE
    series = []
    for target in sorted({target for target, _ in times}, reverse=True):
        marks = [
            WeeksTimes(week, [(ms, _y(ms, top)) for ms in sorted(times[target, week.monday])])
            for week in weeks
            if (target, week.monday) in times
        ]
        trend = list(pairwise((week.x, fastest_first[0][1]) for week, fastest_first in marks))
        series.append({"target": target, "marks": marks, "trend": trend})
    grid = [(ms // _MINUTE, _y(ms, top)) for ms in range(0, top + 1, step * _MINUTE)]
    return {"variant": usual, "series": series, "grid": grid}


def _monday_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def _x(index: int, count: int) -> float:
    return round(100 * (index + 0.5) / count, 2)


def _y(value: int, top: int) -> float:
    return round(100 * (1 - value / top), 2)
