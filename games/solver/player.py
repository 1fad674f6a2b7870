"""The honest player: it looks ahead among the cards in view, and never past a card it must turn."""

from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from games.engine import Move
from games.engine.cards import CARDS

from .lines import Trail, line_of
from .piles import kind
from .tables import AT_WASTE, Step, Stepper, Table
from .view import UNKNOWN, View
from .weights import Weights


class Plan(NamedTuple):
    moves: list[Move]
    cost: int  # of the table that they lead to


class Player(NamedTuple):
    weights: Weights
    foresight: int  # how many tables it looks at for one plan
    last_foresight: int  # the same, once the stock is empty

    def plan(self, view: View) -> Plan:
        """The way to the best table in sight. With no moves, it is time to draw or to give up."""
        stepper = Stepper(view, self.weights)
        start = stepper.start
        judge = self._judge_before_a_draw(view) if view.stock else _judge_of_progress(start)
        best: Trail = None
        lowest = judge(start)

        queue: list[tuple[int, int, Step, Table, Trail]] = []
        seen, table, trail = {start.key}, start, best
        for _ in range(self.foresight if view.stock else self.last_foresight):
            for step in stepper.steps(table):
                cost, key, _, _, _ = step
                if key not in seen:
                    seen.add(key)
                    heappush(queue, (cost, len(seen), step, table, trail))
            if not queue:
                break
            _, _, step, table, trail = heappop(queue)
            table, trail = stepper.after(table, step), (step, trail)
            if table.cost < lowest and (cost := judge(table)) < lowest:
                best, lowest = trail, cost
        return Plan(line_of(view, best), lowest)

    def _judge_before_a_draw(self, view: View) -> Callable[[Table], int]:
        """Adds to a table's cost for each unseen card that no column would take."""
        variant = view.rules.variant
        in_view = chain(view.waste, *view.foundations, *(cards for _, cards in view.columns))
        unseen = Counter(kind(card, variant) for card in set(CARDS).difference(in_view))
        total = unseen.total()

        def judge(table: Table) -> int:
            taken = {pile.takes for pile in table.piles[:AT_WASTE]}
            playable = sum(unseen.get(each, 0) for each in taken)
            return table.cost + self.weights.unplayable * (total - playable)

        return judge


_POINTLESS = 10**9


def _judge_of_progress(start: Table) -> Callable[[Table], int]:
    """With nothing left to draw, a table that is merely tidier is no goal."""

    def to_do(table: Table) -> tuple[int, int, int]:
        turned = sum(pile.card is UNKNOWN and pile.size > 0 for pile in table.piles)
        return -turned, table.piles[AT_WASTE].size, -sum(table.heights)

    at_start = to_do(start)
    return lambda table: table.cost if to_do(table) < at_start else _POINTLESS
