"""What makes a position bad, and by how much. A won game costs nothing."""

from random import Random
from typing import NamedTuple


class Weights(NamedTuple):
    # For each card in a column:
    card: int  # it is not home yet
    unknown: int  # it is face down, and the player does not know it
    on_unknown: int  # it lies above such a card: for each rank that it has
    bottom: int  # it is the bottom card: for each rank that it is short of a king
    second: int  # it lies on the bottom card
    loose: int  # it is not built on the card below
    first_loose: int  # and until then the column was one run
    deep: int  # for each loose card below it
    burying: int  # it is built, but on a run that does not reach the bottom of the column
    on_lower: int  # it lies above a lower card
    on_far_lower: int  # and again for each rank between the two
    on_own_suit: int  # it lies above a lower card of its suit
    on_far_own_suit: int  # and again for each rank between the two
    # For each card in the waste:
    waste: int
    waste_low: int  # for each rank that it is short of a king
    waste_loose: int  # the card below cannot be built on it
    waste_on_lower: int  # it lies above a lower card
    waste_on_own_suit: int  # it lies above a lower card of its suit
    # For the table as a whole:
    no_gap: int  # no column is empty
    no_second_gap: int
    no_third_gap: int
    hasty: int  # for each card that went home while it could still be of use
    # For a table that the honest player is about to draw on:
    draw_without_gap: int  # no column is empty
    unplayable: int  # times the chance that no column takes the card that is drawn
    stuck: int  # for each of the top cards of the waste that has no place to go

    def varied(self, random: Random, spread: float) -> "Weights":
        """A taste of one's own: each weight moves by up to `spread` of itself."""
        return Weights(*(round(weight * random.uniform(1 - spread, 1 + spread)) for weight in self))


# Tuned by play on random deals. Only the ratios within one column of this table mean anything.
# fmt: off
_TUNED = {
    #                      all cards known          honest player
    #                     Emp.   R&F   40T        Emp.   R&F   40T
    "card":              (  77,   34,   28,        154,   63,    9),
    "unknown":           (   0,    0,    0,          6,  131,    0),
    "on_unknown":        (   0,    0,    0,          2,    4,    0),
    "bottom":            (  17,    6,    3,         37,    2,    2),
    "second":            (  39,    0,   19,         25,    0,   15),
    "loose":             (  86,  182,   51,        619,  677,   86),
    "first_loose":       (  17,    0,   93,         49,    0,  129),
    "deep":              (   4,    9,    8,         15,   16,    4),
    "burying":           (   4,   25,   38,         28,    9,   18),
    "on_lower":          ( 119,   39,  115,        153,  147,   32),
    "on_far_lower":      (   8,    2,    4,          6,    6,    4),
    "on_own_suit":       (   6,   37,  103,          1,   14,   17),
    "on_far_own_suit":   (   5,    0,   11,          3,    0,    7),
    "waste":             ( 226,  269,  441,         13,  224,  513),
    "waste_low":         (  41,    2,    5,         20,    6,    0),
    "waste_loose":       (   6,   44,  197,         56,   22,   27),
    "waste_on_lower":    (   5,    5,   24,          6,   10,   93),
    "waste_on_own_suit": (  42,   43,    9,         39,   22,   14),
    "no_gap":            ( 617,   90,  784,       1328,  129, 1380),
    "no_second_gap":     ( 512,   77,  428,        290,   78, 1556),
    "no_third_gap":      (  67,   38,   36,        101,   55,   91),
    "hasty":             (   8,   19,    3,          3,   40,   25),
    "draw_without_gap":  (   0,    0,    0,        414,  432,  279),
    "unplayable":        (   0,    0,    0,        332,  532,  349),
    "stuck":             (   0,    0,    0,         21,   10,   20),
}
# fmt: on
_VARIANTS = ("emperor", "rank-and-file", "forty-thieves")


def _columns_from(first: int) -> dict[str, Weights]:
    return {
        variant: Weights(**{name: row[column] for name, row in _TUNED.items()})
        for column, variant in enumerate(_VARIANTS, first)
    }


ALL_KNOWN = _columns_from(0)
HONEST = _columns_from(len(_VARIANTS))
