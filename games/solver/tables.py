"""Positions in the form that a search needs, and the steps that are worth trying from each."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Card, Position
from games.engine.cards import CARDS
from games.engine.moves import COLUMNS, FOUNDATION, FOUNDATIONS, WASTE

from .piles import Pile, Waste, kind
from .view import UNKNOWN
from .weights import Weights

# Steps name piles by number: the ten columns, and then these.
PLACES = (*COLUMNS, WASTE, *FOUNDATIONS, FOUNDATION, "stock")
AT_WASTE, AT_FOUNDATIONS, HOME, STOCK = map(PLACES.index, (WASTE, "f1", FOUNDATION, "stock"))

Heights = tuple[int, ...]


class Table(NamedTuple):
    piles: tuple[Pile, ...]  # the columns, and last the waste
    heights: Heights
    stock: int  # how many cards are left to draw
    cost: int
    key: int  # the same for tables that differ only in the order of their columns


# The cost and key of the table that it leads to, its source and target, and how many cards move.
# Most steps are never taken, so that table is not built until one is.
Step = tuple[int, int, int, int, int]


class Foundations(NamedTuple):
    """What follows from the heights of the eight foundations."""

    wanted: dict[str, Heights]  # for each card that can go home, the heights once it has
    safe: frozenset[str]  # those of them that will never be missed
    haste: int  # how many cards went home before it was safe


class Stepper:
    """Makes the tables of one search, which begins at `start`."""

    def __init__(self, position: Position, weights: Weights) -> None:
        self._rules, self._weights = position.rules, weights
        self._stock = position.stock[::-1]
        self._foundations: dict[Heights, Foundations] = {}
        gaps = [weights.no_gap, weights.no_second_gap, weights.no_third_gap]
        self._gap_cost = [sum(gaps[empty:]) for empty in range(len(COLUMNS) + 2)]

        variant = position.rules.variant
        self._empty = empty = Pile(variant, weights)
        columns = [empty.holding(hidden, cards) for hidden, cards in position.columns]
        piles = (*columns, Waste(variant, weights).holding((), position.waste))
        heights = tuple(position.heights)
        cost = (
            sum(pile.cost for pile in piles)
            + self._gap_cost[columns.count(empty)]
            + weights.hasty * self.foundations(heights).haste
        )
        self.start = Table(piles, heights, len(self._stock), cost, sum(p.key for p in piles))

    def foundations(self, heights: Heights) -> Foundations:
        if known := self._foundations.get(heights):
            return known
        needless = self._rules.variant.needless_ranks(heights)
        wanted, safe, haste = {}, set(), 0
        for index, height in enumerate(heights):
            haste += max(0, height - needless[index // 2])
            if (card := _card_of(index, height + 1)) and card.text not in wanted:
                wanted[card.text] = (*heights[:index], height + 1, *heights[index + 1 :])
                if card.rank <= needless[card.suit]:
                    safe.add(card.text)
        known = self._foundations[heights] = Foundations(wanted, frozenset(safe), haste)
        return known

    def steps(self, table: Table) -> list[Step]:
        """The steps worth trying. If a card can safely go home, that is the only one."""
        piles, heights, stock, cost, key = table
        wanted, safe, haste = self.foundations(heights)
        empty, gap_cost, hasty = self._empty, self._gap_cost, self._weights.hasty
        gaps = piles.count(empty)
        cost -= gap_cost[gaps]
        steps = []

        for source, pile in enumerate(piles):
            if (text := pile.card.text) in wanted:
                left = pile.below
                change = left.cost - pile.cost + gap_cost[gaps + (left is empty)]
                change += hasty * (self.foundations(wanted[text]).haste - haste)
                step = (cost + change, key - pile.key + left.key, source, HOME, 1)
                if text in safe:
                    return [step]
                steps.append(step)

        for source, target, count in self._builds(piles, gaps, wanted):
            pile, base = piles[source], piles[target]
            left, built = _moved(pile, base, count)
            change = left.cost - pile.cost + built.cost - base.cost
            change += gap_cost[gaps + (left is empty) - (base is empty)]
            new_key = key - pile.key + left.key - base.key + built.key
            steps.append((cost + change, new_key, source, target, count))

        if stock and (card := self._stock[stock - 1]) is not UNKNOWN:
            waste = piles[AT_WASTE]
            drawn = waste.plus(card)
            new_key = key - waste.key + drawn.key + 1  # the 1 counts the draws
            steps.append((table.cost - waste.cost + drawn.cost, new_key, STOCK, AT_WASTE, 1))
        if self._rules.worry_back:
            steps += self._worried_back(table)
        return steps

    def after(self, table: Table, step: Step) -> Table:
        cost, key, source, target, count = step
        piles, heights, stock = list(table.piles), table.heights, table.stock
        if source == STOCK:
            stock -= 1
            piles[target] = piles[target].plus(self._stock[stock])
        elif target == HOME:
            heights = self.foundations(heights).wanted[piles[source].card.text]
            piles[source] = piles[source].below
        elif source >= AT_FOUNDATIONS:
            card, heights = _taken_down(heights, source - AT_FOUNDATIONS)
            piles[target] = piles[target].plus(card)
        else:
            piles[source], piles[target] = _moved(piles[source], piles[target], count)
        return Table(tuple(piles), heights, stock, cost, key)

    def _builds(
        self, piles: tuple[Pile, ...], gaps: int, wanted: dict[str, Heights]
    ) -> Iterator[tuple[int, int, int]]:
        """The source, target and count of each way to put cards on a column."""
        takers: dict[int, list[int]] = {}
        for target in range(AT_WASTE):
            takers.setdefault(piles[target].takes, []).append(target)
        gap = piles.index(self._empty) if gaps else None
        # A run that moves a card at a time can be twice as long for each empty column.
        most = len(CARDS) if self._rules.variant.moves_runs else 2**gaps

        for source, pile in enumerate(piles):
            if pile.card is UNKNOWN:
                continue
            run = 1 if source == AT_WASTE else pile.run
            for count in range(1, (run if run < most else most) + 1):
                if pile.kind in takers:
                    for target in takers[pile.kind]:
                        yield source, target, count
                pile = pile.below
                if (
                    gap is not None
                    and pile is not self._empty
                    and 2 * count <= most
                    and (count == run or 2 * count == most or pile.card.text in wanted)
                ):
                    yield source, gap, count

    def _worried_back(self, table: Table) -> Iterator[Step]:
        piles, heights, _, cost, key = table
        haste, gaps = self.foundations(heights).haste, piles.count(self._empty)
        for index in range(len(heights)):
            if not heights[index]:
                continue
            card, lowered = _taken_down(heights, index)
            card_kind = kind(card, self._rules.variant)
            for target, base in enumerate(piles[:AT_WASTE]):
                if base.takes == card_kind or base is self._empty:
                    built = base.plus(card)
                    change = built.cost - base.cost
                    change += self._weights.hasty * (self.foundations(lowered).haste - haste)
                    change += self._gap_cost[gaps - (base is self._empty)] - self._gap_cost[gaps]
                    yield (
                        cost + change,
                        key - base.key + built.key,
                        AT_FOUNDATIONS + index,
                        target,
                        1,
                    )


def _moved(source: Pile, target: Pile, count: int) -> tuple[Pile, Pile]:
    """Both piles once `count` cards have gone from one to the other."""
    if count == 1:
        return source.below, target.plus(source.card)
    left, built = _moved(source.below, target, count - 1)
    return left, built.plus(source.card)


def _card_of(foundation: int, rank: int) -> Card | None:
    return CARDS[foundation // 2 * 13 + rank - 1] if rank <= 13 else None


def _taken_down(heights: Heights, index: int) -> tuple[Card, Heights]:
    card = CARDS[index // 2 * 13 + heights[index] - 1]
    return card, (*heights[:index], heights[index] - 1, *heights[index + 1 :])
