"""The tables of points: of one evening, and of the season."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import NamedTuple, Self

from cachetools import LRUCache, cached
from django.db.models import Count, Q, QuerySet, Sum

from games.models import Event, Score


@dataclass(frozen=True, order=True)
class Total:
    """They compare as places go: by points, then by first places, then by the sum of bests."""

    points: int = 0
    firsts: int = 0
    bests: int = 0

    def __add__(self, other: Self) -> "Total":
        return Total(
            self.points + other.points, self.firsts + other.firsts, self.bests + other.bests
        )


class Row(NamedTuple):
    entrant: int  # their id
    place: int
    points: int


class Evening(NamedTuple):
    number: int
    began_at: datetime
    table: list[Row]


class Season(NamedTuple):
    table: list[Row]
    evenings: list[Evening]  # in order


# Adding up all scores takes long for an old event, and chat and presence change none.
@cached(LRUCache(64), lambda event: (event.code, event.version), Lock())
def season_of(event: Event) -> Season:
    grouped = scores_of(event).values_list("round__evening", "entrant")
    sums = grouped.annotate(a=Sum("points"), b=Count("pk", filter=Q(place=1)), c=Sum("best"))
    totals: dict[int, Total] = defaultdict(Total)
    by_evening: dict[int, dict[int, Total]] = defaultdict(dict)
    for evening, entrant, *parts in sums:
        by_evening[evening][entrant] = total = Total(*parts)
        totals[entrant] += total
    starts = event.played.filter(number=1).order_by("evening")
    evenings = [
        Evening(number, began_at, _ranked(by_evening[number]))
        for number, began_at in starts.values_list("evening", "race__created_at")
    ]
    return Season(_ranked(totals), evenings)


def points_by_round(event: Event, evening: int) -> dict[tuple[int, int], int]:
    """By entrant and round. A round that brought no points is left out."""
    scores = scores_of(event).filter(round__evening=evening).exclude(place=None)
    rows = scores.values_list("entrant", "round__number", "points")
    return {(entrant, number): points for entrant, number, points in rows}


def scores_of(event: Event) -> QuerySet[Score]:
    return Score.objects.filter(round__event=event, counts=True)


def _ranked(totals: Mapping[int, Total]) -> list[Row]:
    """Those who are level in everything share a place, in the order that they entered."""
    rows: list[Row] = []
    for entrant in sorted(sorted(totals), key=totals.__getitem__, reverse=True):
        is_level = rows and totals[rows[-1].entrant] == totals[entrant]
        rows.append(
            Row(entrant, rows[-1].place if is_level else len(rows) + 1, totals[entrant].points)
        )
    return rows
