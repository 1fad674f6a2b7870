"""The eight foundations in the form that a search needs."""

from typing import NamedTuple

from games.engine import Card, Variant
from games.engine.cards import CARDS, KING

from .piles import key_of

Heights = tuple[int, ...]


class Foundations(NamedTuple):
    heights: Heights
    wanted: dict[str, Heights]  # for each card that can go home, the heights once it has
    safe: frozenset[str]  # those of them that will never be missed
    haste: int  # how many cards went home before it was safe
    key: int

    def lifted(self, index: int) -> tuple[Card, Heights]:
        """The top card of a foundation, and the heights without it."""
        height = self.heights[index]
        return _card(index, height), _with(self.heights, index, height - 1)


def foundations_at(heights: Heights, variant: Variant) -> Foundations:
    needless = variant.needless_ranks(heights)
    wanted, safe, haste = {}, set(), 0
    for index, height in enumerate(heights):
        haste += max(0, height - needless[index // 2])
        if height < KING and (card := _card(index, height + 1)).text not in wanted:
            wanted[card.text] = _with(heights, index, card.rank)
            if card.rank <= needless[card.suit]:
                safe.add(card.text)
    return Foundations(heights, wanted, frozenset(safe), haste, key_of(*heights))


def _card(foundation: int, rank: int) -> Card:
    return CARDS[foundation // 2 * KING + rank - 1]


def _with(heights: Heights, index: int, height: int) -> Heights:
    return (*heights[:index], height, *heights[index + 1 :])
