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
        """A style of play: each weight moves by up to `spread` of itself."""
        return Weights(*(round(weight * random.uniform(1 - spread, 1 + spread)) for weight in self))


# Tuned by play on random deals. Only the ratios within one column of this table mean anything.
# fmt: off
_TUNED = {
    #                      all cards known          honest player           in a sprint
    #                     Emp.   R&F   40T        Emp.   R&F   40T        Emp.   R&F   40T
    "card":              (  77,   76,   28,        154,   47,    8,       6145, 7789,  597),
    "unknown":           (   0,    0,    0,          6,  116,    0,         31,   28,   10),
    "on_unknown":        (   0,    0,    0,          2,    3,    0,         13,    3,   16),
    "bottom":            (  17,    4,    3,         37,    2,    2,          7,   11,    4),
    "second":            (  39,   15,   19,         25,    2,    5,         35,    1,   48),
    "loose":             (  86,  301,   51,        619,  866,   28,       6030, 5451,  489),
    "first_loose":       (  17,    4,   93,         49,    3,   87,         49,   15,   46),
    "deep":              (   4,    4,    8,         15,   15,    3,         11,   11,    8),
    "burying":           (   4,    3,   38,         28,   12,    1,          7,   10,    3),
    "on_lower":          ( 119,    7,  115,        153,  120,   13,          5,  797,    5),
    "on_far_lower":      (   8,   12,    4,          6,    8,    3,         17,   11,    5),
    "on_own_suit":       (   6,   45,  103,          1,   14,   18,         13,   15,    4),
    "on_far_own_suit":   (   5,    0,   11,          3,    0,    4,         43,    4,    9),
    "waste":             ( 226,  552,  441,         13,  225,  135,         37, 1218,  170),
    "waste_low":         (  41,   12,    5,         20,    4,    0,        193,  191,   23),
    "waste_loose":       (   6,   38,  197,         56,   23,   86,        546,   13,  194),
    "waste_on_lower":    (   5,    7,   24,          6,    9,  219,        327,    2,   43),
    "waste_on_own_suit": (  42,  120,    9,         39,   22,    6,          8,   82,   35),
    "no_gap":            ( 617,  289,  784,       1328,  165, 1424,       7772,   95, 2037),
    "no_second_gap":     ( 512,  106,  428,        290,  117, 1110,        128,  170, 1871),
    "no_third_gap":      (  67,   34,   36,        101,   62,  207,        154,  245,  485),
    "hasty":             (   8,    5,    3,          3,   55,   21,         67,   73,   10),
    "draw_without_gap":  (   0,    0,    0,        414,  521,  101,         71,  204,   39),
    "unplayable":        (   0,    0,    0,        332,  546,  480,       3360, 3178,  971),
    "stuck":             (   0,    0,    0,         21,   13,   16,        270,    3,    9),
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
SPRINTING = _columns_from(2 * len(_VARIANTS))
# What a move costs, on the scale of those weights. In a whole game, moves are free.
MOVE_IN_A_SPRINT = dict(zip(_VARIANTS, (1300, 1372, 229), strict=True))
