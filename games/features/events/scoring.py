"""Points: what a round's race earns, and the tables of an evening and of the season."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import add
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Count, Q, QuerySet, Sum

from emperor_site.common import steady
from games.engine import places
from games.models import Event, GameStatus, Race, Round, Score
from games.races.attendance import never_came
from games.races.series import points_for

from .lifecycle import after_round
from .locking import lock_event, save_event
from .presence import AFTER_PAGE_SEEN, note_activity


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


def end_round(played: Round, race: Race) -> None:
    """A cancelled round still counts among the evening's rounds, but earns no points."""
    event, now = lock_event(played.event_id), steady.now()
    scores = list(played.scores.select_related("seat__game", "entrant"))
    for score in scores:
        score.counts = race.is_finished and not never_came(race, score.seat)
    _save_points(scores)
    note_activity(race, scores)
    if race.is_finished:  # a no-show is not seated again, unless they have a page open by now
        absent = event.people.filter(scores__round=played, scores__counts=False)
        absent.filter(there_until__gt=now + AFTER_PAGE_SEEN).update(there_until=None)
    after_round(event, now)
    save_event(event)


def rescore_round(played: Round) -> None:
    """Called after one of its games is voided."""
    event = lock_event(played.event_id)
    _save_points(list(played.scores.select_related("seat__game")))
    save_event(event)


def _save_points(scores: Sequence[Score]) -> None:
    """Points are given as in a series of rematches, leaving out no-shows and voided games."""
    games = {}
    for score in scores:
        score.place, score.points, score.best = None, 0, 0
        if score.counts and (game := score.seat.game) and game.status != GameStatus.VOIDED:
            games[score] = game
    ranks = places((game.best, game.best_ms) for game in games.values())
    for (score, game), place, points in zip(games.items(), ranks, points_for(ranks), strict=True):
        score.place, score.points, score.best = place, points, game.best
    # An upsert, as `bulk_update` would hold the event's lock several times as long.
    changed = ["counts", "place", "points", "best"]
    Score.objects.bulk_create(
        scores, update_conflicts=True, unique_fields=["pk"], update_fields=changed
    )


def scores_of(event: Event) -> QuerySet[Score]:
    return Score.objects.filter(round__event=event, counts=True)


# Adding up an old event's scores is slow. Chat and presence change neither them nor `version`.
@cached(LRUCache(64), lambda event: (event.code, event.version), Lock())
def season_of(event: Event) -> Season:
    grouped = scores_of(event).values_list("round__evening", "entrant")
    sums = grouped.annotate(
        total=Sum("points"), firsts=Count("pk", filter=Q(place=1)), bests=Sum("best")
    )
    by_evening = defaultdict(list)
    for evening, *row in sums:
        by_evening[evening].append(row)
    starts = event.played.filter(number=1).order_by("evening")
    evenings = [
        Evening(number, began_at, _table(by_evening[number]))
        for number, began_at in starts.values_list("evening", "race__created_at")
    ]
    return Season(_table(row[1:] for row in sums), evenings)


def _table(rows: Iterable[Sequence[int]]) -> list[Row]:
    """Rank entrants by the sums of their points, then of their first places, then of their bests.

    Those who are level in all three share a place, in the order that they entered.
    """
    totals: dict[int, tuple[int, ...]] = defaultdict(lambda: (0, 0, 0))
    for entrant, *parts in rows:
        totals[entrant] = tuple(map(add, totals[entrant], parts))
    place_of: dict[tuple[int, ...], int] = {}
    ranked = sorted(sorted(totals.items()), key=lambda item: item[1], reverse=True)
    return [
        Row(entrant, place_of.setdefault(total, place), points=total[0])
        for place, (entrant, total) in enumerate(ranked, start=1)
    ]
