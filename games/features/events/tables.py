"""The tables of an evening and of the season, added up from the rounds' scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from math import inf
from operator import add
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Count, Q, QuerySet, Sum

from games.models import Event, Score

MOST_ROWS_KEPT = 100_000


class Row(NamedTuple):
    entrant: int  # their id
    place: int
    points: int
    final_place: int | None = None


class Evening(NamedTuple):
    number: int
    began_at: datetime
    table: list[Row]


class Season(NamedTuple):
    table: list[Row]
    evenings: list[Evening]  # in order


class RoundScores(NamedTuple):
    points: dict[int, int]  # by entrant
    teams: dict[int, str]
    team_points: dict[str, int]


def scores_of(event: Event) -> QuerySet[Score]:
    """Of the rounds that are over. A heat's scores have no places before the last has ended."""
    return Score.objects.filter(round__event=event, round__is_open=False, counts=True)


def _cache(rows_in: Callable[[Any], int]) -> LRUCache[object, Any]:
    """Bounded by rows, since a hall's outdated tables would otherwise fill the memory."""
    return LRUCache(MOST_ROWS_KEPT, lambda kept: min(100 + rows_in(kept), MOST_ROWS_KEPT // 2))


_seasons = _cache(lambda season: sum(len(one.table) for one in (season, *season.evenings)))
_rounds = _cache(lambda rounds: sum(len(one.points) for one in rounds))


# Adding up an old event's scores is slow, and most changes to an event leave them as they are.
@cached(_seasons, lambda event: (event.code, event.points_version), Lock())
def season_of(event: Event) -> Season:
    grouped = (
        scores_of(event).filter(round__is_final=False).values_list("round__evening", "entrant")
    )
    sums = grouped.annotate(
        total=Sum("points"), firsts=Count("pk", filter=Q(place=1)), bests=Sum("best")
    )
    by_evening = defaultdict(list)
    for evening, *row in sums:
        by_evening[evening].append(row)
    finals: dict[int, dict[int, Any]] = defaultdict(dict)
    placed = scores_of(event).filter(round__is_final=True, place__isnull=False)
    for evening, entrant, place in placed.values_list("round__evening", "entrant", "place"):
        finals[evening][entrant] = place
    starts = event.played.filter(number=1).order_by("evening")
    evenings = [
        Evening(number, began_at, _table(by_evening[number], finals[number]))
        for number, began_at in starts.values_list("evening", "began_at")
    ]
    return Season(_table((row[1:] for row in sums), {}), evenings)


def _table(rows: Iterable[Sequence[int]], final: Mapping[int, int]) -> list[Row]:
    """Rank entrants by the final, and by the sums of their points, first places and bests.

    Those who are level in all four share a place, in the order that they entered.
    """
    totals: dict[int, tuple[int, ...]] = defaultdict(lambda: (0, 0, 0))
    for entrant, *parts in rows:
        totals[entrant] = tuple(map(add, totals[entrant], parts))
    merits = {one: (-final.get(one, inf), *totals[one]) for one in sorted({*totals, *final})}
    place_of: dict[object, int] = {}
    return [
        Row(one, place_of.setdefault(merits[one], place), totals[one][0], final.get(one))
        for place, one in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), start=1)
    ]


@cached(_rounds, lambda event, evening: (event.code, event.points_version, evening), Lock())
def rounds_of(event: Event, evening: int) -> list[RoundScores]:
    """Each round that has begun, but for the final."""
    rows: dict[int, list[tuple[int, str, int]]] = defaultdict(list)
    placed = scores_of(event).filter(round__evening=evening, place__isnull=False)
    for row in placed.values_list("round", "entrant", "team", "points"):
        rows[row[0]].append(row[1:])
    rounds = event.played.filter(evening=evening, is_final=False).order_by("number")
    return [
        RoundScores(
            {entrant: points for entrant, _, points in rows[pk]},
            {entrant: team for entrant, team, _ in rows[pk]},
            team_points(((team, points) for _, team, points in rows[pk]), counted),
        )
        for pk, counted in rounds.values_list("pk", "team_counts")
    ]


def team_points(scores: Iterable[tuple[str, int]], counted: int) -> dict[str, int]:
    """From each player's team and points in a round. A team scores its best `counted`."""
    by_team = defaultdict(list)
    for team, points in scores:
        by_team[team].append(points)
    return {team: sum(sorted(all_)[-counted:]) for team, all_ in by_team.items() if team}
