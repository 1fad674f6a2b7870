"""Stopping a straggler, and their way of putting that off."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.models import Game, GameStatus, Race, Seat
from games.models.seat import PEOPLE
from games.races.locking import lock_and_advance
from games.races.logs import GameLog, Mover, save_moves
from games.races.moves import log_of, require_playing
from games.races.news import save_and_announce
from games.races.state import GameState


def stop_time(seat: Seat, game: Game | GameState) -> datetime | None:
    """When a straggler will be stopped, unless they move first. None for anyone else."""
    if seat.idle_from_ms is None or game.status != GameStatus.PLAYING:
        return None
    race = seat.race
    assert race.idle_limit
    return race.time_at(max(seat.idle_from_ms, game.ms) + 1000 * race.idle_limit)


def stop_if_idle(race: Race, now: datetime) -> datetime | None:
    """For a locked race. Returns when to look again."""
    people = race.seating.filter(kind__in=PEOPLE)
    playing = list(people.filter(game__status=GameStatus.PLAYING).select_related("game")[:2])
    if len(playing) != 1:
        return None
    [seat] = playing
    if seat.idle_from_ms is None:
        if people.count() == 1:  # nobody is kept waiting
            return None
        seat.idle_from_ms = race.clock(now)
        seat.save(update_fields=["idle_from_ms"])
        save_and_announce(race)

    game = seat.game
    assert game
    if (at := stop_time(seat, game)) is None or at > now:
        return at
    mover = Mover(race.pk, seat.user_id, seat.pk, seat.player, game.pk, game.status, game.seq, "")
    log = GameLog(race, mover)
    log.end(GameStatus.RESIGNED, race.clock(at))
    save_moves([log])
    save_and_announce(race)
    return None


@transaction.atomic
def play_on(code: str, user: User) -> Race:
    """A straggler says that they are only thinking. For anyone else playing, it changes nothing."""
    race, now = lock_and_advance(code)
    require_playing(log_of(race, user).state)
    waited_for = race.seating.filter(user=user, idle_from_ms__isnull=False)
    return save_and_announce(race) if waited_for.update(idle_from_ms=race.clock(now)) else race
