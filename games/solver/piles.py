"""Columns and the waste in the form that a search needs: each is built and priced only once."""

from collections.abc import Iterable
from random import Random

from games.engine import Card, Variant
from games.engine.cards import KING

from .view import UNKNOWN
from .weights import Weights

_keys = Random(0)


def kind(card: Card, variant: Variant) -> int:
    """A number shared by the cards that build alike, so that a base is found by looking it up."""
    return 4 * card.rank + (card.suit if variant.in_suit else card.is_red)


def _kind_taken_by(base: Card, variant: Variant) -> int:
    return 4 * (base.rank - 1) + (base.suit if variant.in_suit else not base.is_red)


class Pile:
    """A card on top of a smaller pile. Piles grown from one empty pile are never made twice."""

    __slots__ = (
        *("_taller", "below", "card", "cost", "key", "kind", "lowest"),
        *("on_unknown", "run", "size", "takes", "variant", "weights"),
    )

    def __init__(self, variant: Variant, weights: Weights) -> None:
        """An empty pile."""
        self.variant, self.weights = variant, weights
        self.below, self.card = self, UNKNOWN
        self.kind = self.takes = -KING  # of the top card, and of those that build on it
        self.size = self.cost = 0
        self.run = 0  # how many cards at the top are built on each other
        self.lowest = (KING,) * 4  # the lowest rank of each suit in the pile
        self.on_unknown = False
        self.key = _keys.getrandbits(56)
        self._taller: dict[str | Card, Pile] = {}

    def plus(self, card: Card) -> "Pile":
        """This pile with `card` on top."""
        pile = self._taller.get(card.text)
        if pile is None:
            pile = self._taller[card.text] = self._grown(card, card_builds=self._takes(card))
        return pile

    def holding(self, hidden: Iterable[Card], cards: Iterable[Card]) -> "Pile":
        """This pile with face-down cards on top, and face-up ones on those."""
        pile, covers_hidden = self, False
        for card in hidden:
            pile, covers_hidden = pile._dealt(card), True
        for card in cards:
            pile, covers_hidden = pile._dealt(card) if covers_hidden else pile.plus(card), False
        return pile

    def _dealt(self, card: Card) -> "Pile":
        """As `plus`, but a card on a face-down one makes no run with it, even if it fits."""
        if not self._takes(card):
            return self.plus(card)
        return self._taller.setdefault(card, self._grown(card, card_builds=False))

    def _takes(self, card: Card) -> bool:
        return self.variant.builds_on(card, self.card)

    def _grown(self, card: Card, card_builds: bool) -> "Pile":
        pile = type(self)(self.variant, self.weights)
        pile.below, pile.card = self, card
        pile.kind, pile.takes = kind(card, self.variant), _kind_taken_by(card, self.variant)
        pile.size = self.size + 1
        pile.run = self.run + 1 if card_builds else 1
        pile.cost = self.cost + self._price(card)
        pile.on_unknown = self.on_unknown or card is UNKNOWN
        pile.lowest = lowest = self.lowest
        if card is not UNKNOWN and card.rank < lowest[card.suit]:
            pile.lowest = (*lowest[: card.suit], card.rank, *lowest[card.suit + 1 :])
        return pile

    def _price(self, card: Card) -> int:
        """What it costs to have `card` on top of this pile."""
        weights = self.weights
        if card is UNKNOWN:
            return weights.card + weights.unknown
        if not self.size:
            return weights.card + weights.bottom * (KING - card.rank)
        price = weights.card
        if not self._takes(card):
            price += weights.loose
        elif self.run < self.size:
            price += weights.burying
        if self.on_unknown:
            price += weights.on_unknown * card.rank
        if (ranks := card.rank - min(self.lowest)) > 0:
            price += weights.on_lower + weights.on_far_lower * ranks
        if card.rank > self.lowest[card.suit]:
            price += weights.on_own_suit
        return price


class Waste(Pile):
    __slots__ = ()

    def _price(self, card: Card) -> int:
        weights = self.weights
        price = weights.card + weights.waste + weights.waste_low * (KING - card.rank)
        if not self.variant.builds_on(self.card, card):
            price += weights.waste_loose
        if card.rank > self.lowest[card.suit]:
            price += weights.waste_on_own_suit
        return price
