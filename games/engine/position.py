"""Where every card lies, and which moves lead on from there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from . import reasons
from .cards import Card
from .errors import Cause, IllegalMove
from .moves import COLUMNS, DRAW, FOUNDATION, FOUNDATIONS, RESTART, UNDO, WASTE, Move
from .rules import Rules

Pile = tuple[Card, ...]  # from bottom to top

_DEALT_TO_COLUMNS = 40
_INDEX = {name: index for piles in (COLUMNS, FOUNDATIONS) for index, name in enumerate(piles)}
_OPEN_PILES = (WASTE, *COLUMNS)
_HIDDEN, _FACE_UP = itemgetter(0), itemgetter(1)  # of a column


class Column(NamedTuple):
    hidden: Pile
    cards: Pile

    def without(self, count: int) -> "Column":
        """What is left when `count` cards go, with an uncovered card turned up."""
        if left := self.cards[:-count]:
            return Column(self.hidden, left)
        return Column(self.hidden[:-1], self.hidden[-1:])


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    columns: tuple[Column, ...]
    foundations: tuple[Pile, ...]
    waste: Pile
    stock: Pile  # the next card to be drawn comes first

    @classmethod
    def deal(cls, rules: Rules, cards: Sequence[Card]) -> "Position":
        down = rules.variant.face_down
        piles = (tuple(cards[i : _DEALT_TO_COLUMNS : len(COLUMNS)]) for i in range(len(COLUMNS)))
        return cls(
            rules,
            columns=tuple(Column(pile[:down], pile[down:]) for pile in piles),
            foundations=((),) * len(FOUNDATIONS),
            waste=(),
            stock=tuple(cards[_DEALT_TO_COLUMNS:]),
        )

    @property
    def heights(self) -> list[int]:
        return list(map(len, self.foundations))

    @property
    def score(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def is_won(self) -> bool:
        return self.score >= self.rules.target

    @property
    def face_down(self) -> Pile:
        """The cards that the player cannot see."""
        return sum((column.hidden for column in self.columns), self.stock)

    def turned_a_card_since(self, before: "Position") -> bool:
        if len(self.stock) != len(before.stock):
            return True
        return list(map(_HIDDEN, self.columns)) != list(map(_HIDDEN, before.columns))

    def open_piles(self) -> dict[str, Pile]:
        """The face-up cards of the waste and of each column."""
        return dict(zip(_OPEN_PILES, (self.waste, *map(_FACE_UP, self.columns)), strict=True))

    def face_up(self, pile: str) -> Pile:
        if pile == WASTE:
            return self.waste
        if pile in FOUNDATIONS:
            return self.foundations[_INDEX[pile]]
        return self.columns[_INDEX[pile]].cards

    def hidden_under(self, pile: str) -> Pile:
        return self.columns[_INDEX[pile]].hidden if pile in COLUMNS else ()

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move but `undo` and `restart`, which belong to a playthrough."""
        if self.stock:
            yield DRAW
        bases, empty = self.bases()
        heights, needs = self.heights, self.rules.variant.needs
        for source, card, count in self._movable():
            if count == 1 and foundation_for(card, heights) is not None:
                yield Move.between(source, FOUNDATION)
            for target in bases.get(needs[card.number], ()):
                yield Move.between(source, target, count)
            for target in empty:
                yield Move.between(source, target, count)

    def bases(self) -> tuple[dict[int, list[str]], list[str]]:
        """The columns by what their top cards offer to build on, and those that are empty."""
        offers = self.rules.variant.offers
        bases: dict[int, list[str]] = {}
        empty = []
        for name, (_, cards) in zip(COLUMNS, self.columns, strict=True):
            if cards:
                bases.setdefault(offers[cards[-1].number], []).append(name)
            else:
                empty.append(name)
        return bases, empty

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises IllegalMove, with the reason."""
        if move is UNDO:
            raise IllegalMove(Cause.NOTHING_TO_UNDO)
        if move is RESTART:
            raise IllegalMove(
                Cause.STILL_AS_DEALT if self.rules.restarts else Cause.RESTARTS_ARE_OFF
            )
        if move is DRAW:
            if not self.stock:
                raise IllegalMove(Cause.NO_REDEAL)
            waste = self.waste + self.stock[:1]
            return Position(self.rules, self.columns, self.foundations, waste, self.stock[1:])

        cards = self._lift(move)
        columns, foundations, waste = list(self.columns), list(self.foundations), self.waste

        if move.target == FOUNDATION:
            home = foundation_for(cards[0], self.heights)
            if home is None:
                raise reasons.no_foundation(cards[0])
            foundations[home] += cards
        else:
            hidden, below = columns[_INDEX[move.target]]
            if below and not self.rules.variant.builds_on(cards[0], below[-1]):
                raise reasons.does_not_build(self.rules.variant, cards[0])
            columns[_INDEX[move.target]] = Column(hidden, below + cards)

        if move.source == WASTE:
            waste = waste[:-1]
        elif move.source in FOUNDATIONS:
            foundations[_INDEX[move.source]] = foundations[_INDEX[move.source]][:-1]
        else:
            columns[_INDEX[move.source]] = columns[_INDEX[move.source]].without(move.count)
        return Position(self.rules, tuple(columns), tuple(foundations), waste, self.stock)

    def _lift(self, move: Move) -> Pile:
        """The cards that `move` picks up, if they may leave their pile."""
        pile = self.face_up(move.source)
        if move.source in FOUNDATIONS and not self.rules.worry_back:
            raise IllegalMove(Cause.NO_WORRYING_BACK)
        if not pile:
            raise reasons.empty(move.source)
        if move.source == move.target:
            raise IllegalMove(Cause.ALREADY_THERE, card=pile[-1])
        if move.count > self.rules.variant.liftable(pile):
            raise reasons.no_run(self.rules.variant, move.count)
        return pile[-move.count :]

    def _movable(self) -> list[tuple[str, Card, int]]:
        """Each card that may be picked up: its pile, the card, and how many cards that lifts."""
        variant = self.rules.variant
        found = [(name, cards[-1], 1) for name, cards in self.open_piles().items() if cards]
        if variant.moves_runs:
            for name, (_, cards) in zip(COLUMNS, self.columns, strict=True):
                for count in range(2, variant.run_length(cards) + 1):
                    found.append((name, cards[-count], count))
        if self.rules.worry_back:
            homes = zip(FOUNDATIONS, self.foundations, strict=True)
            found += [(name, cards[-1], 1) for name, cards in homes if cards]
        return found


def foundation_for(card: Card, heights: Sequence[int]) -> int | None:
    """The first of its suit's two foundations that takes the card, if either does."""
    first, below = 2 * card.suit, card.rank - 1
    if heights[first] == below:
        return first
    return first + 1 if heights[first + 1] == below else None
