"""A `Table` is a position in the form that a search needs. Each has steps worth trying."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

from games.engine import Position
from games.engine.cards import CARDS
from games.engine.moves import COLUMNS, FOUNDATION, FOUNDATIONS, WASTE

from .foundations import Foundations, foundations_at
from .piles import Pile, SuitedPile, Waste, kind
from .view import UNKNOWN
from .weights import Weights

# Steps name piles by number: the ten columns, and then these.
PLACES = (*COLUMNS, WASTE, *FOUNDATIONS, FOUNDATION, "stock")
AT_WASTE, AT_FOUNDATIONS, HOME, STOCK = map(PLACES.index, (WASTE, "f1", FOUNDATION, "stock"))


class Table(NamedTuple):
    piles: tuple[Pile, ...]  # the columns, and last the waste
    foundations: Foundations
    stock: int  # how many cards are left to draw
    cost: int
    key: int  # a sum of keys, so the order of the columns makes no difference

    @property
    def score(self) -> int:
        return sum(self.foundations.heights)


# The cost and key of the table that it leads to, its source and target, and how many cards move.
# Most steps are never taken, so that table is not built until one is.
Step = tuple[int, int, int, int, int]


class Care(Enum):
    """How little a search skips. More care misses fewer wins, and has many more tables to try."""

    QUICK = auto()
    ANY_SPLIT = auto()  # it splits a run even for no plain reason
    EVERY_SUIT = auto()  # and it tells the two suits of a colour apart


class Stepper:
    """Makes the tables of a search, which begins at `start`."""

    def __init__(self, position: Position, weights: Weights, care: Care = Care.QUICK) -> None:
        variant = position.rules.variant
        self._rules, self._hasty = position.rules, weights.hasty
        self._foundations_at = cache(partial(foundations_at, variant=variant))
        gaps = [weights.no_gap, weights.no_second_gap, weights.no_third_gap]
        self._gap_cost = [sum(gaps[empty:]) for empty in range(len(COLUMNS) + 1)]

        self._splits_any_run = care is not Care.QUICK
        self._empty = (SuitedPile if care is Care.EVERY_SUIT else Pile)(variant, weights)
        self._empty_waste = Waste(variant, weights)
        self.start_at(position)

    def start_at(self, position: Position) -> None:
        """Begin another search in the same game. The piles that it has met need no new pricing."""
        empty, self._stock = self._empty, position.stock[::-1]
        columns = [empty.holding(hidden + cards, len(hidden)) for hidden, cards in position.columns]
        piles = (*columns, self._empty_waste.holding(position.waste))
        foundations = self._foundations_at(tuple(position.heights))
        cost = sum(pile.cost for pile in piles) + self._gap_cost[columns.count(empty)]
        cost += self._hasty * foundations.haste
        key = sum(pile.key for pile in piles) + foundations.key - len(self._stock)
        self.start = Table(piles, foundations, len(self._stock), cost, key)

    def steps(self, table: Table) -> list[Step]:
        """The steps worth trying. If a card can safely go home, that is the only one."""
        piles, foundations, stock, cost, key = table
        empty, gap_cost, wanted = self._empty, self._gap_cost, foundations.wanted
        gaps = piles.count(empty)
        cost -= gap_cost[gaps]
        steps = []

        for source, pile in enumerate(piles):
            if (text := pile.card.text) in wanted:
                left, raised = pile.below, self._foundations_at(wanted[text])
                new_cost = cost - pile.cost + left.cost + gap_cost[gaps + (left is empty)]
                new_cost += self._hasty * (raised.haste - foundations.haste)
                new_key = key - pile.key + left.key - foundations.key + raised.key
                step = (new_cost, new_key, source, HOME, 1)
                if text in foundations.safe:
                    return [step]
                steps.append(step)

        for source, target, count in self._builds(table, gaps):
            pile, base = piles[source], piles[target]
            left, built = _moved(pile, base, count)
            new_cost = cost - pile.cost + left.cost - base.cost + built.cost
            new_cost += gap_cost[gaps + (left is empty) - (base is empty)]
            new_key = key - pile.key + left.key - base.key + built.key
            steps.append((new_cost, new_key, source, target, count))

        if stock and (card := self._stock[stock - 1]) is not UNKNOWN:
            waste = piles[AT_WASTE]
            drawn = waste.plus(card)
            new_key = key - waste.key + drawn.key + 1  # the 1 counts the draws
            steps.append((table.cost - waste.cost + drawn.cost, new_key, STOCK, AT_WASTE, 1))
        if self._rules.worry_back:
            steps += self._worried_back(table, gaps)
        return steps

    def moves_in(self, step: Step) -> int:
        """A run that moves a card at a time takes about two moves for each further card."""
        return 1 if self._rules.variant.moves_runs else 2 * step[4] - 1

    def after(self, table: Table, step: Step) -> Table:
        cost, key, source, target, count = step
        piles, foundations, stock = list(table.piles), table.foundations, table.stock
        if source == STOCK:
            stock -= 1
            piles[target] = piles[target].plus(self._stock[stock])
        elif target == HOME:
            foundations = self._foundations_at(foundations.wanted[piles[source].card.text])
            piles[source] = piles[source].below
        elif source >= AT_FOUNDATIONS:
            card, heights = foundations.lifted(source - AT_FOUNDATIONS)
            foundations = self._foundations_at(heights)
            piles[target] = piles[target].plus(card)
        else:
            piles[source], piles[target] = _moved(piles[source], piles[target], count)
        return Table(tuple(piles), foundations, stock, cost, key)

    def _builds(self, table: Table, gaps: int) -> Iterator[tuple[int, int, int]]:
        """The source, target and count of each way to put cards on a column.

        A quick search splits a run only for a reason, since its parts can shuttle between bases.
        """
        piles, wanted, empty = table.piles, table.foundations.wanted, self._empty
        takers: dict[int, list[int]] = {}
        for target in range(AT_WASTE):
            takers.setdefault(piles[target].takes, []).append(target)
        singly = not self._rules.variant.moves_runs
        # A run that moves a card at a time can be twice as long for each empty column.
        most = 2**gaps if singly else len(CARDS)

        for source, pile in enumerate(piles):
            if pile.card is UNKNOWN:
                continue
            run, count = 1 if source == AT_WASTE else pile.run, 0
            while count < run and count < most:
                count, lifted, pile = count + 1, pile.kind, pile.below
                worthwhile = count == run or pile.card.text in wanted or self._splits_any_run
                if lifted in takers and (worthwhile or (singly and pile.kind in takers)):
                    for target in takers[lifted]:
                        yield source, target, count
                fits_a_gap = gaps and 2 * count <= most and pile is not empty
                if fits_a_gap and (worthwhile or 2 * count == most):
                    yield source, piles.index(empty), count

    def _worried_back(self, table: Table, gaps: int) -> Iterator[Step]:
        piles, foundations, _, cost, key = table
        for index in compress(range(len(FOUNDATIONS)), foundations.heights):
            card, heights = foundations.lifted(index)
            card_kind = kind(card, self._rules.variant)
            for target, base in enumerate(piles[:AT_WASTE]):
                if base.takes == card_kind or base is self._empty:
                    built, lowered = base.plus(card), self._foundations_at(heights)
                    if card.text in lowered.safe:  # it would only be sent home again
                        break
                    new_cost = cost - base.cost + built.cost - self._gap_cost[gaps]
                    new_cost += self._gap_cost[gaps - (base is self._empty)]
                    new_cost += self._hasty * (lowered.haste - foundations.haste)
                    new_key = key - base.key + built.key - foundations.key + lowered.key
                    yield new_cost, new_key, AT_FOUNDATIONS + index, target, 1


def _moved(source: Pile, target: Pile, count: int) -> tuple[Pile, Pile]:
    """Both piles once `count` cards have gone from one to the other."""
    if count == 1:
        return source.below, target.plus(source.card)
    left, built = _moved(source.below, target, count - 1)
    return left, built.plus(source.card)
