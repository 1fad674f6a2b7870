"""Seating a bot. Its game is thought out in `jobs`, and played by `races.scripts`."""

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games.models import Race, SeatKind
from games.races.lobby import lock_lobby, require_room, start_if_all_ready
from games.races.news import save_and_announce
from games.races.seating import require_host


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


def seat_bot(race: Race, level: str) -> None:
    taken = set(race.seating.values_list("player", flat=True))
    number = next(n for n in range(1, len(taken) + 2) if f"bot~{level}{n}" not in taken)
    name = f"{level.title()} bot" + (f" {number}" if number > 1 else "")
    race.seating.create(
        player=f"bot~{level}{number}", name=name, kind=SeatKind.BOT, level=level, ready=True
    )
