"""How well a bot plays, and when it makes its moves."""

from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.solver import Level


class Manner(NamedTuple):
    level: Level
    seconds_a_move: float  # a move takes from half to one and a half times this


NOVICE = "novice"  # slower than someone in their first game. Only quick races seat one
MANNERS: dict[str, Manner] = {
    NOVICE: Manner(Level.EASY, 5.5),
    Level.EASY: Manner(Level.EASY, 2.4),
    Level.FAIR: Manner(Level.FAIR, 1.7),
    Level.STRONG: Manner(Level.STRONG, 1.1),
}


def times_of(level: str, temperament: int, moves: int) -> list[int]:
    """On the race clock, in milliseconds. Asking for more moves does not change the first ones."""
    random, ms = Random(temperament), 1000 * MANNERS[level].seconds_a_move
    return list(accumulate(round(ms * random.uniform(0.5, 1.5)) for _ in range(moves)))
