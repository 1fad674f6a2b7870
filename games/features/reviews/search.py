"""A review's search, a round at a time. A side process runs it, so it has no Django.

It closes in on the losing move from both sides. A win from some position means that no earlier move
lost the game. A search that has tried everything from a position means that no later move did.
One that runs out of budget shows nothing. Budgets count tables: the positions that a search visits.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine import Move
from games.engine.moves import COLUMNS
from games.solver.lines import until_won, wins
from games.solver.par import short_line
from games.solver.search import explore
from games.solver.tables import Care

from .tries import PlayedGame, Try, scoring_try

TABLES_TO_CONFIRM = 100_000
MOST_EXTENDED = 200  # moves that one call of `_extend_win` looks at
TABLES_FOR_A_SHORT_LINE, MOST_SHORT_LINES = 8_000, 12
TABLES_FOR_A_START = 200  # what it costs to begin a search, however soon that ends


class Round(NamedTuple):
    tables_each: int  # for the search from one position
    tables_in_all: int
    care: Care = Care.ANY_SPLIT  # a quick search misses too many wins to show a loss
    is_sweep: bool = False  # it goes back a move at a time, and skips the tables that it has tried


ROUNDS = (
    Round(5_000, 60_000),
    Round(500_000, 500_000, is_sweep=True),
    Round(25_000, 250_000, Care.QUICK),
    Round(90_000, 270_000, Care.QUICK),
)


class Win(NamedTuple):
    """After `seq` moves of a game, `line` reaches its target."""

    seq: int
    line: list[str]


class Bounds(NamedTuple):
    """What is known of a game so far."""

    win: Win | None = None  # the latest
    lost: int | None = None  # the fewest moves after which a search tried everything and failed
    rounds: int = 0  # how many are done or skipped

    @property
    def is_final(self) -> bool:
        return self.rounds >= len(ROUNDS)


def search_a_round(game: PlayedGame, known: Bounds, proof: Sequence[str] = ()) -> Bounds:
    """`proof` wins from the deal, if such a line is known."""
    played, budget = scoring_try(game), ROUNDS[known.rounds]
    tables = budget.tables_in_all
    # From here on, `won` and `lost` are indexes into the try. Those between are undecided.
    won, line = _known_win(played, known.win, proof)
    lost = _known_loss(played, known.lost)
    tried: set[int] = set()
    seen: set[int] | None = set() if budget.is_sweep else None
    while tables > 0 and (index := _next_to_try(won, lost, tried, budget.is_sweep)) is not None:
        style = index + known.rounds
        most = min(budget.tables_each, tables)
        found = explore(played.positions[index], most, style, budget.care, seen)
        tried.add(index)
        tables -= found.tables + TABLES_FOR_A_START
        if found.line is not None:
            won, line = _extend_win(played, index, found.line)
        elif found.is_exhausted and budget.care is not Care.QUICK:
            lost = index
        if budget.is_sweep and not found.is_exhausted:
            break
    return _checked(played, won, line, lost, known.rounds + 1)


def with_a_short_line(game: PlayedGame, known: Bounds) -> Bounds:
    """A sprint's last step: move the win on while short lines are found, and shorten its line."""
    played = scoring_try(game)
    won, line = _known_win(played, known.win, ())
    if won < 0:
        return known
    first, lost = won, _known_loss(played, known.lost)
    for _ in range(MOST_SHORT_LINES):
        if won + 1 == lost:
            break
        if (found := short_line(played.positions[won + 1], TABLES_FOR_A_SHORT_LINE)) is None:
            break
        won, line = _extend_win(played, won + 1, found)
    line = min(line, short_line(played.positions[won], TABLES_FOR_A_SHORT_LINE) or line, key=len)
    if won == first:
        return known._replace(win=Win(played.seqs[won], list(map(str, line))))
    return _checked(played, won, line, lost, known.rounds)


def _checked(played: Try, won: int, line: list[Move], lost: int, rounds: int) -> Bounds:
    seqs = played.seqs
    if won + 1 == lost < len(seqs):  # a move is about to be blamed
        found = explore(played.positions[lost], TABLES_TO_CONFIRM, care=Care.EVERY_SUIT)
        if found.line is not None:
            won, line = _extend_win(played, lost, found.line)
    if won >= lost:  # this win needs a step that the search skipped
        lost = len(seqs)
    return Bounds(
        Win(seqs[won], list(map(str, line))) if won >= 0 else None,
        seqs[lost] if lost < len(seqs) else None,
        len(ROUNDS) if lost == won + 1 else rounds,
    )


def _known_win(played: Try, win: Win | None, proof: Sequence[str]) -> tuple[int, list[Move]]:
    """An earlier release may have stored a win from another try, or from a move that was undone."""
    if win and win.seq in played.seqs:
        return played.seqs.index(win.seq), list(map(Move.parse, win.line))
    if proof:
        return _extend_win(played, 0, until_won(played.positions[0], list(map(Move.parse, proof))))
    return -1, []


def _known_loss(played: Try, lost: int | None) -> int:
    return len(played.seqs) if lost is None else bisect_left(played.seqs, lost)


def _next_to_try(won: int, lost: int, tried: set[int], is_sweep: bool) -> int | None:
    """The latest undecided position first, since a win there clears every move before it.

    Then it splits the widest gap, on a scale that favours late positions, which have fewer lines.
    """
    if lost - 1 <= won:
        return None
    if is_sweep or not tried:
        return lost - 1
    if won < 0 < lost and 0 not in tried:
        return 0  # the deal
    marks = [lost, *sorted((index for index in tried if won < index < lost), reverse=True), won]
    distances = pairwise(lost + 1 - index for index in marks)
    gaps = [(far / near, near, far) for near, far in distances if far - near > 1]
    if not gaps:
        return None
    _, near, far = max(gaps)
    return lost + 1 - max(near + 1, math.isqrt(near * far))


def _extend_win(played: Try, index: int, line: list[Move]) -> tuple[int, list[Move]]:
    return list(lines_carried_on(played, index, line))[-1]


def lines_carried_on(played: Try, index: int, line: list[Move]) -> Iterator[tuple[int, list[Move]]]:
    """A win, and the same past each played move that it also makes, survives, or can reverse."""
    yield index, line
    for move in played.moves[index : index + MOST_EXTENDED]:
        rest = line.copy()
        if move in rest:
            rest.remove(move)
        is_reversible = move.source in COLUMNS and move.target in COLUMNS
        back = [Move.between(move.target, move.source, move.count)] if is_reversible else []
        after = played.positions[index + 1]
        adapted = (each for each in (rest, line, [*back, *line]) if wins(after, each))
        if (found := next(adapted, None)) is None:
            break
        index, line = index + 1, until_won(after, found)
        yield index, line
