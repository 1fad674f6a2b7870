"""The idle limit: when nobody who is still playing moves, they are warned, and then stopped.

A seat's `idle_from_ms` is set while its player is warned of a stop. It is the same for all of them.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games.models import GameStatus, Race, Seat, StopReason
from games.models.seat import PEOPLE

from .attendance import has_shown_up, is_away, reachable_from_ms
from .changes import save_and_announce

WARNING_LASTS = timedelta(seconds=20)
_LOOK_FOR_MOVES_EVERY = timedelta(seconds=1)  # since one player's move calls off the others' stop


def has_idle_limit(race: Race) -> bool:
    """A race on one board has none, because an idle player keeps nobody waiting there."""
    return bool(race.idle_limit) and not (race.together or race.has_one_seat)


def stop_time(seat: Seat, last_move_ms: int) -> datetime | None:
    """When a player will be stopped, unless someone moves first. None if they are not warned."""
    if seat.idle_from_ms is None:
        return None
    return _limit_after(seat.race, max(seat.idle_from_ms, last_move_ms))


def stop_if_idle(race: Race, now: datetime) -> datetime | None:
    """Warns or stops the players of a locked race. Returns when to check again."""
    people = race.seating.filter(kind__in=PEOPLE).select_related("game")
    games = {seat: seat.game for seat in people if seat.game}
    playing = {seat: game for seat, game in games.items() if game.status == GameStatus.PLAYING}
    if not playing:
        return None
    warned_from = max(seat.idle_from_ms or 0 for seat in playing)
    active_at = max(game.ended_ms or game.ms for game in games.values())
    quiet_from = max(warned_from, active_at, reachable_from_ms(race))
    if _limit_after(race, quiet_from) <= now:
        quiet_from = _with_time_to_return(race, playing, quiet_from)
    if (at := _limit_after(race, quiet_from)) <= now:
        _stop(race, playing, at)
        return None

    # The last one playing is always warned. Their moves put `stop_time` off without a write here.
    if len(playing) == 1 < len(games):
        [(seat, game)] = playing.items()
        if stop_time(seat, game.ms) != at:
            warn_of_stop(race, quiet_from)
        return at
    is_warned = now >= at - WARNING_LASTS or quiet_from > active_at
    if any(seat.idle_from_ms != (quiet_from if is_warned else None) for seat in playing):
        warn_of_stop(race, quiet_from if is_warned else None)
    return min(at, now + _LOOK_FOR_MOVES_EVERY) if is_warned else at - WARNING_LASTS


def _limit_after(race: Race, ms: int) -> datetime:
    assert race.idle_limit
    return race.time_at(ms + 1000 * race.idle_limit)


def _with_time_to_return(race: Race, playing: Iterable[Seat], quiet_from: int) -> int:
    """A disconnected player may have unsent moves, so the limit counts from the disconnection."""
    at = _limit_after(race, quiet_from)
    dropped = [
        seat.seen_at for seat in playing if has_shown_up(race, seat) and is_away(seat.seen_at, at)
    ]
    return max([quiet_from, *map(race.clock, filter(None, dropped))])


def warn_of_stop(race: Race, idle_from_ms: int | None) -> None:
    playing = race.seating.filter(kind__in=PEOPLE, game__status=GameStatus.PLAYING)
    playing.update(idle_from_ms=idle_from_ms)
    save_and_announce(race)


def _stop(race: Race, playing: Iterable[Seat], at: datetime) -> None:
    for seat in playing:
        reason = StopReason.AWAY if is_away(seat.seen_at, at) else StopReason.IDLE
        race.games.filter(pk=seat.game_id or 0).update(
            status=GameStatus.RESIGNED,
            stop_reason=reason if has_shown_up(race, seat) else StopReason.ABSENT,
            ended_ms=race.clock(at),
        )
    save_and_announce(race)
