"""Someone who has a seat in a round, and never comes to it."""

from datetime import datetime

from games.models import GameStatus, Race, Seat, StopReason
from games.races.attendance import NO_SHOW_MS, has_come, reachable_from_ms


def stop_no_shows(race: Race, now: datetime) -> datetime | None:
    """Once all who came have ended, nobody waits for the others. Returns when to look again."""
    playing = race.seating.filter(game__status=GameStatus.PLAYING).select_related("game")
    if any(has_come(race, seat) for seat in playing):
        return None
    if not race.games.exclude(status=GameStatus.PLAYING).exists():
        return None
    if now < (at := race.time_at(reachable_from_ms(race) + NO_SHOW_MS)):
        return at
    race.games.filter(status=GameStatus.PLAYING).update(
        status=GameStatus.TIMED_OUT, stop_reason=StopReason.ABSENT, ended_ms=race.clock(now)
    )
    return None


def never_came(race: Race, seat: Seat) -> bool:
    game = seat.game
    assert game
    was_awaited = game.status == GameStatus.TIMED_OUT and (game.ended_ms or 0) >= NO_SHOW_MS
    return game.stop_reason == StopReason.ABSENT or (was_awaited and not has_come(race, seat))
