"""The variants, and the options that go with any of them."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import Card


@dataclass(frozen=True, slots=True)
class Variant:
    key: str
    name: str
    face_down: int
    in_suit: bool
    moves_runs: bool

    def builds_on(self, card: Card, base: Card) -> bool:
        """Whether `card` may lie on `base` in a column."""
        if card.rank != base.rank - 1:
            return False
        return card.suit == base.suit if self.in_suit else card.is_red != base.is_red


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
