"""From the steps of a search to moves that the engine has played, without the detours."""

from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random
from typing import NamedTuple

from games.engine import IllegalMove, Move, Position
from games.engine.assists import shifts
from games.engine.moves import COLUMNS, DRAW, FOUNDATION, FOUNDATIONS, WASTE

from .tables import PLACES, STOCK, Step

# The last step of a way through a search, and the trail that led up to it.
Trail = tuple[Step, "Trail"] | None


def line_of(start: Position, trail: Trail) -> list[Move]:
    """The moves that a trail stands for."""
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)

    position = start
    line: list[Move] = []
    for _, _, source, target, count in reversed(steps):
        move = DRAW if source == STOCK else Move.between(PLACES[source], PLACES[target], count)
        one_at_a_time = count > 1 and not start.rules.variant.moves_runs
        moves = shifts(position)[move] if one_at_a_time else (move,)
        position = replay(position, moves)[-1]
        line += moves
    return without_detours(start, line)


def draw_if_any(position: Position) -> list[Move]:
    return [DRAW] if position.stock else []


def replay(start: Position, line: Iterable[Move]) -> list[Position]:
    """The position before each move, and after the last. Raises IllegalMove."""
    positions = [start]
    for move in line:
        positions.append(positions[-1].play(move))
    return positions


def wins(start: Position, line: Iterable[Move]) -> bool:
    """Whether the line is legal, and ends at the target or beyond it."""
    try:
        return reduce(Position.play, line, start).is_won
    except IllegalMove:
        return False


def until_won(start: Position, line: Sequence[Move]) -> list[Move]:
    """The line, less any moves after the target is reached."""
    positions = enumerate(replay(start, line))
    return list(line[: next((made for made, position in positions if position.is_won), None)])


def without_detours(start: Position, line: Sequence[Move]) -> list[Move]:
    """A line to the same end, in which cards that moved twice move once wherever they can."""
    if len(line) < 2:
        return list(line)
    line, positions = list(line), replay(start, line)
    first = len(line) - 1
    while first >= 0:
        if shortcut := _shortcut(line, positions, first):
            line[first : shortcut.end] = shortcut.moves
            positions[first : shortcut.end + 1] = shortcut.positions
            first = min(first, len(line) - 1)
        else:
            first -= 1
    return line


def reordered(line: Sequence[Move], random: Random) -> list[Move]:
    """A line to the same end, in which some neighbours that share no pile have changed places."""
    line = list(line)
    for index in range(len(line) - 1):
        first, second = line[index : index + 2]
        if set(_piles(first)).isdisjoint(_piles(second)) and random.random() < 0.5:
            line[index : index + 2] = second, first
    return line


class _Shortcut(NamedTuple):
    end: int
    moves: list[Move]
    positions: list[Position]


def _shortcut(line: list[Move], positions: list[Position], first: int) -> _Shortcut | None:
    """A way to join the move at `first` with the next move of the same cards."""
    there = line[first]
    if there.target not in COLUMNS:
        return None
    second = next((n for n in range(first + 1, len(line)) if there.target in _piles(line[n])), 0)
    onward = line[second]
    if not second or onward.source != there.target or onward.count != there.count:
        return None

    between = line[first + 1 : second]
    direct = Move.between(there.source, onward.target, there.count)
    returns = direct.source == direct.target
    for moves in [between] if returns else [[direct, *between], [*between, direct]]:
        try:
            passed = replay(positions[first], moves)
        except IllegalMove:
            continue
        if passed[-1] == positions[second + 1]:
            return _Shortcut(second + 1, moves, passed)
    return None


def _piles(move: Move) -> tuple[str, ...]:
    """The piles that a move changes, with the foundations counted as one."""
    if move is DRAW:
        return (WASTE,)
    return FOUNDATION if move.source in FOUNDATIONS else move.source, move.target
