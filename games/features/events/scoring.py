"""What a round's race means for its event."""

from collections.abc import Sequence

from django.db import connection

from emperor_site.common import steady
from games.engine import places
from games.models import Game, GameStatus, Race, Round, Seat
from games.races.attendance import never_came
from games.races.series import points_for

from .lifecycle import after_round
from .locking import lock_event, save_event
from .presence import OPEN, note_activity


def end_round(played: Round, race: Race) -> None:
    """One that is cancelled counts among the evening's rounds, and brings nobody a point."""
    event, now = lock_event(played.event_id), steady.now()
    note_activity(played, race)
    if race.is_finished:
        came = [seat for seat in race.seating.select_related("game") if not never_came(race, seat)]
        played.scores.filter(seat__in=came).update(counts=True)
        _score(played, came)
        absent = played.scores.filter(counts=False).values("entrant")
        event.people.filter(pk__in=absent, there_until__gt=now + OPEN).update(there_until=None)
    after_round(event, now)
    save_event(event)


def rescore_round(played: Round, race: Race) -> None:
    event = lock_event(played.event_id)
    came = race.seating.filter(pk__in=played.scores.filter(counts=True).values("seat"))
    _score(played, list(came.select_related("game")))
    save_event(event)


def _score(played: Round, seats: Sequence[Seat]) -> None:
    """With its event locked. The points are those of a series among those who came."""
    games: dict[int, Game] = {seat.pk: seat.game for seat in seats if seat.game}
    results = {pk: game for pk, game in games.items() if game.status != GameStatus.VOIDED}
    field = places((game.best, game.best_ms) for game in results.values())
    rows = [
        (place, points_for(place, field), game.best, pk)
        for (pk, game), place in zip(results.items(), field, strict=True)
    ]
    played.scores.update(place=None, points=0, best=0)
    with connection.cursor() as cursor:  # `bulk_update` would hold the lock many times as long
        sql = "UPDATE games_score SET place = %s, points = %s, best = %s WHERE seat_id = %s"
        cursor.executemany(sql, rows)
