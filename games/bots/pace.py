"""When a bot makes its moves."""

from itertools import accumulate
from random import Random

from games.solver import Level

# A move takes from half to one and a half times this.
SECONDS_A_MOVE = {Level.EASY: 2.4, Level.FAIR: 1.7, Level.STRONG: 1.1}


def times_of(level: Level, temperament: int, moves: int) -> list[int]:
    """On the race clock, in milliseconds. Asking for more moves does not change the first ones."""
    random, ms = Random(temperament), 1000 * SECONDS_A_MOVE[level]
    return list(accumulate(round(ms * random.uniform(0.5, 1.5)) for _ in range(moves)))
