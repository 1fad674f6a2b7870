"""Points: what a round earns. Its heats are ranked as one field."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F

from emperor_site.common import steady
from games.engine import places
from games.models import GameStatus, Race, Round, Score, StopReason
from games.races.attendance import never_came
from games.races.series import points_for

from .chat import reload_round
from .lifecycle import after_round
from .locking import lock_event, save_event
from .presence import AFTER_PAGE_SEEN, note_activity


class _Earned(NamedTuple):
    entrant_id: int
    place: int
    points: int
    best: int


def end_race(race: Race) -> None:
    """A round's race is over, and with the last the round. A cancelled one earns nothing."""
    played = race.round
    assert played
    event, now = lock_event(played.event_id), steady.now()
    scores = list(played.scores.filter(seat__race=race).select_related("seat__game", "entrant"))
    note_activity(race, scores)
    if race.is_finished:
        no_shows = [score.seat_id for score in scores if never_came(race, score.seat)]
        played.scores.filter(seat__race=race).exclude(seat__in=no_shows).update(counts=True)
        race.games.filter(seats__in=no_shows).update(stop_reason=StopReason.ABSENT)
        # A no-show is not seated again, unless they have a page open by now.
        absent = event.people.filter(scores__seat__in=no_shows)
        absent.filter(there_until__gt=now + AFTER_PAGE_SEEN).update(there_until=None)
    if not played.races.filter(finished_at=None).exists():
        played.is_open = False
        played.save(update_fields=["is_open"])
        _save_points(played)
        event.points_version += 1
        after_round(event, now)
        if played.heats > 1:
            reload_round(event)  # its seal is lifted
    save_event(event)


def rescore_round(played: Round) -> None:
    """Called after one of its games is voided."""
    event = lock_event(played.event_id)
    if event.played.filter(pk=played.pk, is_open=False).exists():
        _correct_points(played)
        event.points_version += 1
    save_event(event)


def _earned_in(played: Round) -> dict[int, _Earned]:
    """By score. Points are given as in a series of rematches, less no-shows and voided games."""
    stored = played.scores.filter(counts=True).values_list(
        *("pk", "entrant", "seat__game__best", "seat__game__best_ms", "seat__game__status")
    )
    placed = [row for row in stored if row[-1] != GameStatus.VOIDED]
    ranks = places((best, ms) for _, _, best, ms, _ in placed)
    earned: Sequence[int] = [0] * len(ranks) if played.is_final else points_for(ranks)
    return {
        pk: _Earned(entrant, place, points, best)
        for (pk, entrant, best, *_), place, points in zip(placed, ranks, earned, strict=True)
    }


def _save_points(played: Round) -> None:
    scores = [Score(pk=pk, round=played, **one._asdict()) for pk, one in _earned_in(played).items()]
    # An upsert, as `bulk_update` would hold the event's lock several times as long.
    changed = ["place", "points", "best"]
    Score.objects.bulk_create(
        scores, update_conflicts=True, unique_fields=["pk"], update_fields=changed
    )


def _correct_points(played: Round) -> None:
    """A void moves all those ahead of it alike, and all those behind, so each is one update."""
    earned, placed = _earned_in(played), played.scores.filter(place__isnull=False)
    placed.filter(seat__game__status=GameStatus.VOIDED).update(place=None, points=0, best=0)
    moved = defaultdict(list)
    for pk, place, points in placed.values_list("pk", "place", "points"):
        if (now := earned.get(pk)) and place and (now.place, now.points) != (place, points):
            moved[now.place - place, now.points - points].append(pk)
    for (by_places, by_points), scores in moved.items():
        alike = Score.objects.filter(pk__in=scores)
        alike.update(place=F("place") + by_places, points=F("points") + by_points)
