"""Adding a bot. `background/bots.py` thinks out its game, and `races/scripts.py` plays it."""

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Race
from games.races.changes import save_and_announce
from games.races.lobby import lock_lobby, require_room, start_if_all_ready
from games.races.seating import require_host

from .seats import seat_bot


@transaction.atomic
def add_bot(code: str, user: User, level: str) -> Race:
    race, now = lock_lobby(code)
    require_host(race, user, now)
    if race.rated or race.together:
        raise NotAllowed(
            f"Bots do not play {'rated races' if race.rated else 'on a shared board'}."
        )
    require_room(race)
    seat_bot(race, level)
    start_if_all_ready(race, now)
    return save_and_announce(race)
