"""Attendance: which players are away, which have shown up, and which are no-shows."""

from datetime import datetime, timedelta

from django.db.models import F

from games.models import GameStatus, Race, Seat, StopReason

AWAY_AFTER = timedelta(seconds=8)
NO_SHOW_MS = 30_000  # on the race clock: how long a seat that has made no move is waited for
_LEFT_BEFORE_MS = 1000  # a page that closed during the countdown may still count as seen until then


def absence(seen_at: datetime | None, now: datetime) -> timedelta:
    return now - seen_at if seen_at else timedelta.max


def is_away(seen_at: datetime | None, now: datetime) -> bool:
    return absence(seen_at, now) > AWAY_AFTER


def has_shown_up(race: Race, seat: Seat) -> bool:
    """Whether its player has moved, or has had the race open since the start."""
    was_seen = seat.seen_at and seat.seen_at >= race.time_at(_LEFT_BEFORE_MS)
    return bool(was_seen or (seat.game and seat.game.seq))


def reachable_from_ms(race: Race) -> int:
    """The race clock at its latest outage, or 0. Absence before then does not count."""
    return max(0, race.clock(race.resumed_at)) if race.resumed_at else 0


def stop_no_shows(race: Race, now: datetime) -> datetime | None:
    """Ends the games of no-shows, once all others have ended. Returns when to check again."""
    if not race.games.exclude(status=GameStatus.PLAYING).exists():
        return None
    playing = race.seating.filter(game__status=GameStatus.PLAYING).select_related("game")
    likeliest = playing.order_by("-game__seq", F("seen_at").desc(nulls_last=True)).first()
    if likeliest and has_shown_up(race, likeliest):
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
    return game.stop_reason == StopReason.ABSENT or (was_awaited and not has_shown_up(race, seat))
