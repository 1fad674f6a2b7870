"""Taking a hint. They are thought out in a side process, one at a time, with a short queue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import transaction

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.queues import WorkQueue
from emperor_site.common.refusals import NotAllowed, RateLimited
from games.engine import Move, Position
from games.races.changes import save_and_announce
from games.races.locking import lock_and_advance
from games.races.moves import log_of, require_playing
from games.solver import Hint, hint, jobs
from games.solver.view import to_plain

HINTS = WorkQueue(limits.HINTS_UNDER_WAY, "Many players are asking for hints.", longest_pause=2)
_askers: list[int] = []
_lock = Lock()


def take_hint(code: str, user: User, think: Callable[[Position, int], Hint] = hint) -> Hint:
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


@contextmanager
def slot_for(user_id: int) -> Iterator[Callable[[Position, int], Hint]]:
    """A slot in the queue, and the function that uses it. Raises RateLimited if there is none.

    It is taken before the game is touched, so a refusal does not mark the game as hinted.
    """
    with _lock:
        if _askers.count(user_id) >= limits.HINTS_UNDER_WAY_FOR_A_USER:
            raise RateLimited("Your last hint is still on its way. Try again in 1 s.", 1)
        _askers.append(user_id)
    try:
        with HINTS.place():
            yield _think
    finally:
        with _lock:
            _askers.remove(user_id)


def _think(position: Position, best: int) -> Hint:
    move, found = HINTS.run_in_place(jobs.hint, to_plain(position), best)
    return found._replace(move=Move.parse(move) if move else None)
