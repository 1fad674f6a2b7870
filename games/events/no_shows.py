"""Someone who has a seat in a round, and never comes to it."""

from datetime import datetime

from games.models import GameStatus, Race, Seat

WAIT_FOR_NO_SHOWS_MS = 30_000  # no longer than the shortest `idle_limit`, which counts as a stop
_AFTER_THE_START_MS = 1000


def stop_no_shows(race: Race, now: datetime) -> datetime | None:
    """Once all who came have ended, nobody waits for the others. Returns when to look again."""
    playing = race.seating.filter(game__status=GameStatus.PLAYING)
    if playing.exclude(game__seq=0, seen_at__lt=race.time_at(_AFTER_THE_START_MS)).exists():
        return None
    if not race.games.exclude(status=GameStatus.PLAYING).exists():
        return None
    if now < (at := race.time_at(WAIT_FOR_NO_SHOWS_MS)):
        return at
    unplayed = race.games.filter(status=GameStatus.PLAYING)
    unplayed.update(status=GameStatus.TIMED_OUT, ended_ms=race.clock(now))
    return None


def never_came(race: Race, seat: Seat) -> bool:
    game = seat.game
    assert game
    was_seen = seat.seen_at and seat.seen_at >= race.time_at(_AFTER_THE_START_MS)
    was_awaited = (
        game.status == GameStatus.TIMED_OUT and (game.ended_ms or 0) >= WAIT_FOR_NO_SHOWS_MS
    )
    return was_awaited and not (game.seq or was_seen)
