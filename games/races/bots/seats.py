"""Bots' seats in a locked race."""

from games.models import Race, Script, SeatKind
from games.solver import Level

from .pace import NOVICE

# With one person, a quick race's field is that person and these. The last is left out first.
QUICK_BOTS = [NOVICE, Level.EASY]


def seat_bot(race: Race, level: str) -> None:
    taken = set(race.seating.values_list("player", flat=True))
    number = next(n for n in range(1, len(taken) + 2) if f"bot~{level}{n}" not in taken)
    name = f"{level.title()} bot" + (f" {number}" if number > 1 else "")
    race.seating.create(
        player=f"bot~{level}{number}", name=name, kind=SeatKind.BOT, level=level, ready=True
    )


def fill_with_bots(race: Race) -> None:
    for level in QUICK_BOTS[: max(0, len(QUICK_BOTS) + 1 - race.seating.count())]:
        seat_bot(race, level)


def give_bots_scripts(race: Race) -> None:
    """They are empty, which is what the background looks for."""
    Script.objects.bulk_create(Script(seat=seat) for seat in race.seating.bots())
