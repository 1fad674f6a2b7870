"""Columns and the waste in the form that a search needs: each is built and priced only once."""

from collections.abc import Iterable
from typing import Self

from games.engine import Card, Variant
from games.engine.cards import KING

from .view import UNKNOWN
from .weights import Weights

_MODULUS = 2**61 - 1


def kind(card: Card, variant: Variant) -> int:
    """A number shared by the cards that build alike, so that a base is found by looking it up."""
    return 4 * card.rank + (card.suit if variant.in_suit else card.is_red)


def _kind_taken_by(base: Card, variant: Variant) -> int:
    return 4 * (base.rank - 1) + (base.suit if variant.in_suit else not base.is_red)


def key_of(*numbers: int) -> int:
    """A hash that is safe to add to others. Sums of plain tuple hashes often coincide."""
    return hash(numbers) ** 3 % _MODULUS


class Pile:
    """A column, as a card on top of a smaller one."""

    __slots__ = (
        *("_taller", "below", "card", "cost", "key", "kind", "loose", "lowest"),
        *("on_unknown", "run", "size", "takes", "variant", "weights"),
    )

    def __init__(self, variant: Variant, weights: Weights) -> None:
        """An empty pile."""
        self.variant, self.weights = variant, weights
        self.below, self.card = self, UNKNOWN
        self.kind = self.takes = -KING  # of the top card, and of those that build on it
        self.size = self.cost = self.key = 0
        self.run = 0  # how many cards at the top are built on each other
        self.loose = 0  # how many cards are not built on the one below
        self.lowest: tuple[int, ...] = (KING,) * 4  # the lowest rank of each suit in the pile
        self.on_unknown = False
        self._taller: dict[str, Self] = {}

    def plus(self, card: Card) -> Self:
        """This pile with `card` on top."""
        pile = self._taller.get(card.text)
        if pile is None:
            pile = self._taller[card.text] = self._grown(card)
        return pile

    def holding(self, cards: Iterable[Card], face_down: int = 0) -> Self:
        """This empty pile with `cards` on it, of which the first few are face down."""
        pile = self
        for card in cards:
            if 0 < pile.size <= face_down and pile.takes == kind(card, self.variant):
                pile = pile._grown(card)
                pile.run = 1  # it fits by chance, but a face-down card is no part of a run
            else:
                pile = pile.plus(card)
        return pile

    def _grown(self, card: Card) -> Self:
        pile = type(self)(self.variant, self.weights)
        pile.below, pile.card, pile.size = self, card, self.size + 1
        pile.kind, pile.takes = kind(card, self.variant), _kind_taken_by(card, self.variant)
        built = pile.kind == self.takes
        pile.run = self.run + 1 if built else 1
        pile.loose = self.loose + (self.size > 0 and not built)
        pile.on_unknown = self.on_unknown or card is UNKNOWN
        pile.lowest = lowest = self.lowest
        if card is not UNKNOWN and card.rank < lowest[card.suit]:
            pile.lowest = (*lowest[: card.suit], card.rank, *lowest[card.suit + 1 :])
        pile.cost, pile.key = self.cost + self._price(card, built), self._key_with(pile)
        return pile

    def _key_with(self, top: "Pile") -> int:
        """By kind: telling hearts from diamonds would fill the search with near-equal positions."""
        return key_of(self.key, top.kind)

    def _price(self, card: Card, built: bool) -> int:
        """What it costs to have `card` on top of this pile."""
        weights = self.weights
        if card is UNKNOWN:
            return weights.card + weights.unknown
        if not self.size:
            return weights.card + weights.bottom * (KING - card.rank)
        price = weights.card + weights.deep * self.loose
        if self.size == 1:
            price += weights.second
        if not built:
            price += weights.loose + (weights.first_loose if self.run == self.size else 0)
        elif self.run < self.size:
            price += weights.burying
        if self.on_unknown:
            price += weights.on_unknown * card.rank
        if (ranks := card.rank - min(self.lowest)) > 0:
            price += weights.on_lower + weights.on_far_lower * ranks
        if (ranks := card.rank - self.lowest[card.suit]) > 0:
            price += weights.on_own_suit + weights.on_far_own_suit * ranks
        return price


class SuitedPile(Pile):
    """A column that does tell the two suits of a colour apart."""

    __slots__ = ()

    def _key_with(self, top: Pile) -> int:
        return key_of(self.key, top.kind, top.card.rank, top.card.suit)


class Waste(Pile):
    __slots__ = ()

    def _key_with(self, top: Pile) -> int:
        return key_of(self.key, top.card.rank, top.card.suit)

    def _price(self, card: Card, built: bool) -> int:
        weights = self.weights
        price = weights.card + weights.waste + weights.waste_low * (KING - card.rank)
        if not self.variant.builds_on(self.card, card):
            price += weights.waste_loose
        if card.rank > min(self.lowest):
            price += weights.waste_on_lower
        if card.rank > self.lowest[card.suit]:
            price += weights.waste_on_own_suit
        return price
