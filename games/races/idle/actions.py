"""Putting off a stop."""

from django.db import transaction

from accounts.models import User
from games.models import Race
from games.races.locking import lock_and_advance
from games.races.moves import log_of, require_playing

from .limit import warn_of_stop


@transaction.atomic
def play_on(code: str, user: User) -> Race:
    """A player says that they are only thinking. Unless a stop is coming, it changes nothing."""
    race, now = lock_and_advance(code)
    require_playing(log_of(race, user).state)
    if race.seating.filter(user=user, idle_from_ms__isnull=False).exists():
        warn_of_stop(race, race.clock(now))
    return race
