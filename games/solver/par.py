"""Short lines to the target, with all cards known. Par is the length of the shortest found."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nsmallest
from itertools import repeat
from operator import itemgetter

from games.engine import Move, Position

from .foundations import Heights
from .lines import Trail, line_of, replay, until_won, wins
from .piles import Pile
from .search import explore
from .tables import AT_WASTE, Stepper, Table
from .weights import Weights

# Budgets count tables, so that par is the same on every machine.
TABLES_FROM_THE_DEAL = (2_000, 6_000, 18_000)  # a narrow beam often finds what a wide one misses
TABLES_FROM_ALONG_THE_LINE, PARTS_OF_THE_LINE = 4_000, 8
TABLES_FOR_ANY_LINE = 12_000
MOVES_A_CARD = 4  # about what a short line takes

# Tables are ranked by their score, and then by these. They were tuned by play on random deals.
_WEIGHTS = Weights._make(repeat(0, len(Weights._fields)))._replace(
    card=2, loose=8, on_lower=5, waste=22, no_gap=55, no_second_gap=70
)
_UNDRAWN = 36  # the cost of a card in the stock
_PROMISE = 100  # the worth of a card that can go home now
_FOR_A_RANK, _FOR_A_COVER = 0.66, 0.5  # what remains, for each rank to wait and each card on top
_CROWDING = 400  # the cost of following a whole beam of tables with the same stock

_Way = tuple[Table, Trail]


def par_line(deal: Position, proof: Sequence[Move] = ()) -> list[Move] | None:
    """The shortest line that is found. `proof` is any line that may reach the target."""
    lines = [short_line(deal, tables) for tables in TABLES_FROM_THE_DEAL]
    lines.append(until_won(deal, proof) if wins(deal, proof) else None)
    best = min(filter(None, lines), key=len, default=None)
    if not (best := best or explore(deal, TABLES_FOR_ANY_LINE).line):
        return None
    for part in range(1, PARTS_OF_THE_LINE):
        cut = len(best) * part // PARTS_OF_THE_LINE
        start, rest = best[:cut], best[cut:]
        found = short_line(replay(deal, start)[-1], TABLES_FROM_ALONG_THE_LINE)
        best = start + min(rest, found or rest, key=len)
    return best


def short_line(position: Position, tables: int) -> list[Move] | None:
    """A beam search: of the tables that so many moves lead to, it goes on from only the best few.

    It stops at twice the `tables` that it is meant to take. None proves nothing.
    """
    if position.is_won:
        return []
    stepper, rules = Stepper(position, _WEIGHTS), position.rules
    width = max(1, tables // (MOVES_A_CARD * (rules.target - position.score + 4)))
    choose = _Chooser(width)
    ahead: dict[int, dict[int, _Way]] = defaultdict(dict)  # by number of moves, and then by key
    ahead[0][stepper.start.key] = stepper.start, None
    seen: set[int] = set()
    while ahead and len(seen) < 2 * tables:
        made = min(ahead)
        for table, trail in choose(way for key, way in ahead.pop(made).items() if key not in seen):
            if table.score >= rules.target:
                return line_of(position, trail)
            seen.add(table.key)
            for step in stepper.steps(table):
                _, key, _, _, _ = step
                moves = made + stepper.moves_in(step)
                if key not in seen and key not in ahead[moves]:
                    ahead[moves][key] = stepper.after(table, step), (step, trail)
    return None


class _Chooser:
    """Picks the tables that a beam goes on from."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._promise = cache(self._promise_of)

    def __call__(self, ways: Iterable[_Way]) -> list[_Way]:
        """The best, with a spread of stocks, so that one dead end does not take the whole beam."""
        crowds: Counter[int] = Counter()
        ranked = []
        for cost, way in sorted(((self._cost(way[0]), way) for way in ways), key=itemgetter(0)):
            table = way[0]
            crowds[table.stock] += 1
            ranked.append((-table.score, cost + _CROWDING * crowds[table.stock] / self._width, way))
        return [way for _, _, way in nsmallest(self._width, ranked, key=itemgetter(0, 1))]

    def _cost(self, table: Table) -> float:
        promises = map(self._promise, table.piles[:AT_WASTE], repeat(table.foundations.heights))
        return table.cost + _UNDRAWN * table.stock - sum(promises)

    def _promise_of(self, pile: Pile, heights: Heights) -> int:
        """How soon the cards of a column could go home."""
        if not pile.size:
            return 0
        suit, rank = pile.card.suit, pile.card.rank
        waits = [rank - 1 - height for height in heights[2 * suit : 2 * suit + 2] if height < rank]
        own = sum(round(_PROMISE * _FOR_A_RANK**wait) for wait in waits)
        return own + round(_FOR_A_COVER * self._promise(pile.below, heights))
