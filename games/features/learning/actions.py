"""Taking a hint. Hints are worked out in a side process, one at a time, with a short queue."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import limits
from emperor_site.common.queues import WorkQueue
from emperor_site.common.refusals import NotAllowed, RateLimited
from games.engine import Move
from games.races.changes import save_and_announce
from games.races.locking import lock_and_advance
from games.races.moves import log_of, require_playing
from games.solver import Hint, jobs
from games.solver.view import to_plain

HINTS = WorkQueue(limits.HINTS_UNDER_WAY, _("Many players are asking for hints."), longest_pause=2)
_waiting_users: list[int] = []
_lock = Lock()


def take_hint(code: str, user: User) -> Hint:
    """A good move, judged only by the cards in view. The game is marked, and sets no record."""
    with place_in_queue(user.pk):  # first, so that a full queue leaves the game unmarked
        limits.HINTS.spend(user.pk)
        with transaction.atomic():
            race, _now = lock_and_advance(code)
            if not race.has_one_seat:
                raise NotAllowed(_("Hints are only for games of one seat."))
            log = log_of(race, user)
            require_playing(log.state)
            if race.games.filter(pk=log.game_id, hinted=False).update(hinted=True):
                save_and_announce(race)
        play = log.state.play
        move, hint = HINTS.run_in_place(jobs.hint, to_plain(play.position), play.best)
    return hint._replace(move=Move.parse(move) if move else None)


@contextmanager
def place_in_queue(user_id: int) -> Iterator[None]:
    """Raises RateLimited if the queue is full, or this user has their share of it."""
    with _lock:
        if _waiting_users.count(user_id) >= limits.HINTS_UNDER_WAY_FOR_A_USER:
            raise RateLimited(_("Your last hint is still on its way."), 1)
        _waiting_users.append(user_id)
    try:
        with HINTS.place():
            yield
    finally:
        with _lock:
            _waiting_users.remove(user_id)
