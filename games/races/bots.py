"""Bots: how well and how fast they play, and their seats in a locked race.

`background/bots.py` works out a bot's game as the race starts, and `scripts.py` plays it.
"""

from itertools import accumulate, count
from random import Random
from typing import NamedTuple

from games.models import Race, Script, SeatKind
from games.solver import Level

from .names import STORED_BOT_NAMES, bot_name


class BotProfile(NamedTuple):
    seconds_a_move: float  # a move takes from half to one and a half times this
    rating: int  # on the ladder, as tests/benchmarks/ladder.py measures it


BOT_PROFILES: dict[str, BotProfile] = {
    Level.NOVICE: BotProfile(5.5, 600),  # slower than someone in their first game
    Level.CASUAL: BotProfile(3.7, 810),
    Level.EASY: BotProfile(2.4, 1030),
    Level.STEADY: BotProfile(2.0, 1160),
    Level.FAIR: BotProfile(1.7, 1310),
    Level.SHARP: BotProfile(1.4, 1580),
    Level.STRONG: BotProfile(1.1, 1930),
    Level.EXPERT: BotProfile(1.0, 2150),
    Level.MASTER: BotProfile(0.9, 2420),
}


class Rung(NamedTuple):
    level: str
    name: str  # in the reader's language
    rating: int


def rung_of(level: str) -> Rung:
    return Rung(level, bot_name(level), BOT_PROFILES[level].rating)


def rungs() -> list[Rung]:
    """The bots, from the bottom of the ladder."""
    return list(map(rung_of, BOT_PROFILES))


def move_times(level: str, style_seed: int, moves: int) -> list[int]:
    """On the race clock, in milliseconds. Asking for more moves does not change the first ones."""
    random, ms = Random(style_seed), 1000 * BOT_PROFILES[level].seconds_a_move
    return list(accumulate(round(ms * random.uniform(0.5, 1.5)) for _ in range(moves)))


def bot_seat(level: str, number: int = 1) -> dict[str, str]:
    """The fields that name a race's first bot of a level, or a later one."""
    name = STORED_BOT_NAMES[level] + (f" {number}" if number > 1 else "")
    return {
        "player": f"bot~{level}{number}",
        "name": name,
        "kind": SeatKind.BOT.value,
        "level": level,
    }


def seat_bot(race: Race, level: str) -> None:
    taken = set(race.seating.values_list("player", flat=True))
    seats = (bot_seat(level, number) for number in count(1))
    race.seating.create(ready=True, **next(one for one in seats if one["player"] not in taken))


def give_bots_scripts(race: Race) -> None:
    """The scripts start empty, and a background job fills them."""
    Script.objects.bulk_create(Script(seat=seat) for seat in race.seating.bots())
