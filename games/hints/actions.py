"""Taking a hint."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.refusals import NotAllowed
from games import solver
from games.engine import Position
from games.races.locking import lock_and_advance
from games.races.moves import log_of, require_playing
from games.races.news import save_and_announce


def take_hint(
    code: str, user: User, think: Callable[[Position, int], solver.Hint] = solver.hint
) -> solver.Hint:
    """What an honest player would do next. The game is marked, and sets no record.

    `think` gets the position and the game's best. A server passes one that works in a side process.
    """
    limits.HINTS.spend(user.pk)
    with transaction.atomic():
        race, _ = lock_and_advance(code)
        if not race.has_one_seat:
            raise NotAllowed("Hints are only for games of one seat.")
        log = log_of(race, user)
        require_playing(log.state)
        if race.games.filter(pk=log.game_id, hinted=False).update(hinted=True):
            save_and_announce(race)
    return think(log.state.play.position, log.state.play.best)
