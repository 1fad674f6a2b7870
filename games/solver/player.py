"""The player of bots and hints. It is honest: it looks ahead only among the cards in view."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain
from typing import NamedTuple

from games.engine import Move, Playthrough
from games.engine.assists import dead_end
from games.engine.cards import CARDS

from .lines import Trail, draw_if_any, line_of, without_detours
from .piles import kind
from .tables import AT_WASTE, Step, Stepper, Table
from .view import UNKNOWN, View
from .weights import Weights

_WASTE_IN_REACH = 4
_POINTLESS = 10**9  # more than any table costs


class Plan(NamedTuple):
    moves: list[Move]
    cost: int  # of the table that they lead to


@dataclass
class Player:
    """The player of one game."""

    weights: Weights
    foresight: int  # how many tables it looks at for one plan
    last_foresight: int  # the same, once the stock is empty
    move_cost: int = 0  # what a move must gain to be worth making
    _stepper: Stepper | None = field(default=None, init=False)

    def choose(self, view: View) -> list[Move]:
        """Its moves, up to the first that turns a card. With none, it has won or given up."""
        here = view
        line: list[Move] = []
        while not here.is_won and (moves := self.plan(here).moves or draw_if_any(here)):
            for move in moves:
                here = View(here.play(move))
                if here.turned_a_card_since(view):
                    return [*without_detours(view, line), move]
                line.append(move)
        return without_detours(view, line)

    def plan(self, view: View) -> Plan:
        """The way to the best table in sight. With no moves, it is time to draw or to give up."""
        if dead_end(Playthrough(view, best=view.score)):
            return Plan([], _POINTLESS)
        stepper = self._stepper = self._stepper or Stepper(view, self.weights)
        stepper.start_at(view)
        start = stepper.start
        judge = (
            _judge_before_a_draw(view, self.weights) if view.stock else _judge_of_progress(start)
        )
        best: Trail = None
        lowest = judge(start)

        queue: list[tuple[int, int, int, Step, Table, Trail]] = []
        seen, table, trail, spent = {start.key}, start, best, 0
        for _ in range(self.foresight if view.stock else self.last_foresight):
            for step in stepper.steps(table):
                cost, key, _, _, _ = step
                if key not in seen:
                    seen.add(key)
                    effort = spent + self.move_cost * stepper.moves_in(step)
                    heappush(queue, (cost + effort, len(seen), effort, step, table, trail))
            if not queue:
                break
            _, _, spent, step, table, trail = heappop(queue)
            table, trail = stepper.after(table, step), (step, trail)
            if table.score >= view.rules.target:
                return Plan(line_of(view, trail), 0)
            if table.cost + spent < lowest and (cost := judge(table) + spent) < lowest:
                best, lowest = trail, cost
        return Plan(line_of(view, best), lowest)


def _judge_before_a_draw(view: View, weights: Weights) -> Callable[[Table], int]:
    """Adds to a table's cost for being ill prepared for the cards to come."""
    variant = view.rules.variant
    in_view = chain(view.waste, *view.foundations, *(cards for _, cards in view.columns))
    unseen = Counter(kind(card, variant) for card in set(CARDS).difference(in_view))
    total = unseen.total()

    def judge(table: Table) -> int:
        *columns, waste = table.piles
        taken = {column.takes for column in columns}
        playable = sum(unseen.get(each, 0) for each in taken)
        cost = table.cost + weights.unplayable * (total - playable) // total
        if all(column.size for column in columns):
            cost += weights.draw_without_gap
        for _ in range(min(waste.size, _WASTE_IN_REACH)):
            if waste.kind not in taken and waste.card.text not in table.foundations.wanted:
                cost += weights.stuck
            waste = waste.below
        return cost

    return judge


def _judge_of_progress(start: Table) -> Callable[[Table], int]:
    """With nothing left to draw, a table that is merely tidier is no goal."""

    def to_do(table: Table) -> tuple[int, int, int]:
        turned = sum(pile.card is UNKNOWN and pile.size > 0 for pile in table.piles)
        return -turned, table.piles[AT_WASTE].size, -table.score

    at_start = to_do(start)
    return lambda table: table.cost if to_do(table) < at_start else _POINTLESS
