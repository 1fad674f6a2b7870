"""What makes a position bad, and by how much. A won game costs nothing."""

from random import Random
from typing import NamedTuple


class Weights(NamedTuple):
    # For each card in a column:
    card: int  # it is not home yet
    unknown: int  # it is face down, and the player does not know it
    on_unknown: int  # it lies above such a card: for each rank that it has
    bottom: int  # it is the bottom card: for each rank that it is short of a king
    loose: int  # it is not built on the card below
    burying: int  # it is built, but on a run that does not reach the bottom of the column
    on_lower: int  # it lies above a lower card
    on_far_lower: int  # and again for each rank between the two
    on_own_suit: int  # it lies above a lower card of its suit
    # For each card in the waste:
    waste: int
    waste_low: int  # for each rank that it is short of a king
    waste_loose: int  # the card below cannot be built on it
    waste_on_own_suit: int  # it lies above a lower card of its suit
    # For the table as a whole:
    no_gap: int  # no column is empty
    no_second_gap: int
    no_third_gap: int
    hasty: int  # for each card that went home while it could still be of use
    unplayable: int  # for each unseen card that would have no place if it were drawn now

    def varied(self, random: Random, spread: float) -> "Weights":
        """A taste of one's own: each weight moves by up to `spread` of itself."""
        return Weights(*(round(weight * random.uniform(1 - spread, 1 + spread)) for weight in self))


_START = Weights(40, 120, 3, 6, 60, 20, 50, 4, 30, 260, 5, 30, 30, 200, 120, 60, 20, 4)
ALL_KNOWN = dict.fromkeys(("emperor", "rank-and-file", "forty-thieves"), _START)
HONEST = dict.fromkeys(("emperor", "rank-and-file", "forty-thieves"), _START)
