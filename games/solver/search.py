"""Finding a win with all cards known."""

import math
import time
from collections.abc import Callable
from heapq import heappop, heappush
from random import Random

from games.engine import Move, Position

from .lines import Trail, line_of, replay, until_won
from .tables import STOCK, Step, Stepper, Table
from .weights import ALL_KNOWN

MAX_TABLES = 1_000_000  # held at once
ENDGAME_TURNS = 4  # in each round: most of a game's moves come after the last draw


class _Full(Exception):
    """The search holds as many tables as it may."""


def solve(
    position: Position,
    seconds: float,
    clock: Callable[[], float] = time.monotonic,
    *,
    most_tables: int = MAX_TABLES,
) -> list[Move] | None:
    """A winning line, or None if none was found in time. None does not prove the game lost."""
    if position.is_won:
        return []
    deadline = clock() + seconds
    weights = tuned = ALL_KNOWN[position.rules.variant.key]
    random = Random(0)
    target = position.rules.target
    while True:
        try:
            trail = _search(
                Stepper(position, weights), target, lambda: clock() < deadline, most_tables
            )
        except _Full:
            weights = tuned.varied(random, 0.5)
            continue
        line = until_won(position, line_of(position, trail))
        return line if replay(position, line)[-1].is_won else None


def _search(stepper: Stepper, target: int, has_time: Callable[[], bool], most_tables: int) -> Trail:
    """Best first, with a queue for each size of the stock, and the queues served in turn.

    Drawing only ever makes a table look worse, so a single queue would stay on the first few draws.
    """
    start = stepper.start
    queues: list[list[tuple[Step, Table, Trail]]] = [[] for _ in range(start.stock + 1)]
    records = [math.inf] * len(queues)  # the lowest cost that each queue has given
    turns = [*range(start.stock, 0, -1), *[0] * ENDGAME_TURNS]
    seen = {start.key}

    def queue_steps(table: Table, trail: Trail) -> None:
        for step in stepper.steps(table):
            _, key, source, _, _ = step
            if key not in seen:
                seen.add(key)
                heappush(queues[table.stock - (source == STOCK)], (step, table, trail))

    queue_steps(start, None)
    while any(queues) and has_time():
        if len(seen) > most_tables:
            raise _Full
        for stock in turns:
            queue = queues[stock]
            while queue:
                step, table, trail = heappop(queue)
                table, trail = stepper.after(table, step), (step, trail)
                if table.score >= target:
                    return trail
                queue_steps(table, trail)
                records[stock] = min(records[stock], table.cost)
                if queue and _lowest_cost(queue) >= records[stock]:
                    break  # a turn lasts only as long as it sets records
    return None


def _lowest_cost(queue: list[tuple[Step, Table, Trail]]) -> int:
    return queue[0][0][0]
