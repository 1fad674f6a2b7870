"""The variants, and the options that go with any of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from .cards import CARDS, Card


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str  # in English, for the commands' output
    face_down: int
    in_suit: bool
    moves_runs: bool
    # By card number. A card builds on one that offers what it needs.
    needs: tuple[int, ...] = field(init=False, repr=False, compare=False)
    offers: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        def kind(rank: int, suit: int, is_red: bool) -> int:
            return 4 * rank + (suit if self.in_suit else is_red)

        needs = tuple(kind(card.rank + 1, card.suit, not card.is_red) for card in CARDS)
        object.__setattr__(self, "needs", needs)
        object.__setattr__(self, "offers", tuple(kind(c.rank, c.suit, c.is_red) for c in CARDS))

    def builds_on(self, card: Card, base: Card) -> bool:
        """Whether `card` may lie on `base` in a column."""
        return self.needs[card.number] == self.offers[base.number]

    def run_length(self, cards: Sequence[Card]) -> int:
        """How many cards at the top of a column are built on each other."""
        length, needed = 0, None
        for card in reversed(cards):
            if length and self.offers[card.number] != needed:
                break
            length, needed = length + 1, self.needs[card.number]
        return length

    def liftable(self, cards: Sequence[Card]) -> int:
        """How many cards at the top of a column may move together."""
        return self.run_length(cards) if self.moves_runs else min(len(cards), 1)

    def needless_ranks(self, heights: Sequence[int]) -> Sequence[int]:
        """For each suit, the rank up to which a card can go home and never be missed.

        Its twin must have a place too, and all that could be built on it must be home already.
        """
        return _needless_ranks(self.in_suit, *heights)


@lru_cache(maxsize=4096)  # most moves leave the foundations as they were
def _needless_ranks(in_suit: bool, *heights: int) -> Sequence[int]:
    clubs, diamonds, hearts, spades = own = list(map(min, heights[::2], heights[1::2]))
    if in_suit:
        return tuple(height + 1 for height in own)
    red, black = min(diamonds, hearts), min(clubs, spades)
    return tuple(min(pair) + 1 for pair in zip(own, (red, black, black, red), strict=True))


VARIANTS = {
    variant.key: variant
    for variant in (
        Variant("emperor", "Emperor", face_down=3, in_suit=False, moves_runs=False),
        Variant("rank-and-file", "Rank and File", face_down=3, in_suit=False, moves_runs=True),
        Variant("forty-thieves", "Forty Thieves", face_down=0, in_suit=True, moves_runs=False),
    )
}


class Undo(StrEnum):
    OFF = "off"
    SAFE = "safe"  # back to the last draw or turned card, so that nothing can be peeked at
    FREE = "free"


@dataclass(frozen=True, slots=True)
class Rules:
    variant: Variant = VARIANTS["emperor"]
    worry_back: bool = False
    undo: Undo = Undo.SAFE
    target: int = len(CARDS)  # the score that wins
    restarts: bool = False

    @property
    def is_sprint(self) -> bool:
        """Whether the game is won before every card is home."""
        return self.target < len(CARDS)
