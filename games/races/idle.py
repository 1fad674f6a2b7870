"""The idle limit: when nobody who is still playing moves, they are warned, and then stopped.

A seat's `idle_from_ms` is set while its player is warned of a stop. It is the same for all of them.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.models import Game, GameStatus, Race, Seat, StopReason
from games.models.seat import PEOPLE

from .attendance import has_shown_up, is_away, reachable_from_ms
from .changes import save_and_announce
from .logs import GameLog, Mover, save_moves

WARNING_LASTS = timedelta(seconds=20)
_LOOK_FOR_MOVES_EVERY = timedelta(seconds=1)  # since one player's move calls off the others' stop


def has_idle_limit(race: Race) -> bool:
    """On a single board, nobody is kept waiting."""
    return bool(race.idle_limit) and not (race.together or race.has_one_seat)


def stop_time(seat: Seat, last_move_ms: int) -> datetime | None:
    """When a player will be stopped, unless someone moves first. None if they are not warned."""
    if seat.idle_from_ms is None:
        return None
    return _limit_after(seat.race, max(seat.idle_from_ms, last_move_ms))


def stop_if_idle(race: Race, now: datetime) -> datetime | None:
    """For a locked race. Returns when to look again."""
    people = race.seating.filter(kind__in=PEOPLE).select_related("game")
    games = {seat: seat.game for seat in people if seat.game}
    playing = {seat: game for seat, game in games.items() if game.status == GameStatus.PLAYING}
    if not playing:
        return None
    warned_from = max(seat.idle_from_ms or 0 for seat in playing)
    active_at = max(game.ended_ms or game.ms for game in games.values())
    quiet_from = max(warned_from, active_at, reachable_from_ms(race))
    if _limit_after(race, quiet_from) <= now:
        quiet_from = _with_time_to_return(race, list(playing), quiet_from)
    if (at := _limit_after(race, quiet_from)) <= now:
        _stop(race, playing, at)
        return None

    if (
        len(playing) == 1 < len(games)
    ):  # the last one is always warned; `stop_time` follows their moves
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


def _with_time_to_return(race: Race, playing: Sequence[Seat], quiet_from: int) -> int:
    """A disconnected player may be making moves that have not arrived. Count from the drop."""
    at = _limit_after(race, quiet_from)
    dropped = [
        seat.seen_at for seat in playing if has_shown_up(race, seat) and is_away(seat.seen_at, at)
    ]
    return max([quiet_from, *map(race.clock, filter(None, dropped))])


def warn_of_stop(race: Race, idle_from_ms: int | None) -> None:
    playing = race.seating.filter(kind__in=PEOPLE, game__status=GameStatus.PLAYING)
    playing.update(idle_from_ms=idle_from_ms)
    save_and_announce(race)


def _stop(race: Race, playing: dict[Seat, Game], at: datetime) -> None:
    logs = []
    for seat, game in playing.items():
        mover = Mover(
            race.pk, seat.user_id, seat.pk, seat.player, game.pk, game.status, game.seq, ""
        )
        logs.append(log := GameLog(race, mover))
        log.end(GameStatus.RESIGNED, race.clock(at))
        Game.objects.filter(pk=game.pk).update(stop_reason=_reason(race, seat, at))
    save_moves(logs)
    save_and_announce(race)


def _reason(race: Race, seat: Seat, at: datetime) -> StopReason:
    if not has_shown_up(race, seat):
        return StopReason.ABSENT
    return StopReason.AWAY if is_away(seat.seen_at, at) else StopReason.IDLE
