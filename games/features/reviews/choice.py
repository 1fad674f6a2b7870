"""The one choice of a sprint that mattered most. A side process runs it, so it has no Django."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from games.engine import Move
from games.engine.moves import COLUMNS
from games.solver.par import par_line, short_line

from .moments import cards_home_soon
from .search import Bounds, Win, lines_carried_on, search_a_round, with_a_short_line
from .tries import PlayedGame, Try, longest_try_given_up, scoring_try

REAL_SLIP = 5  # moves. A smaller cost may be only the search's own error
MOST_LOOKS, TABLES_FOR_A_LOOK = 40, 1_500
MOST_CHECKS = 5  # each is the search for par, from the position after a move
ROUNDS_FOR_A_TRY_GIVEN_UP = 2


class Kind(StrEnum):
    LOST = "lost"  # a line was found before it, and none was left to try after it
    DOUBTFUL = "doubtful"  # the same, but the search after it ran out of budget
    COSTLY = "costly"  # the shortest line that was found is that much longer after it
    BREAKTHROUGH = "breakthrough"  # the most cards went home soon after it


class Choice(NamedTuple):
    kind: Kind
    seq: int  # how many moves had been made
    line: list[str]  # the better one
    cost: int | None = None  # in moves


def conclude(game: PlayedGame, bounds: Bounds, par: list[str]) -> tuple[Bounds, Choice | None]:
    """What follows the last round of the search. Only a sprint has a choice."""
    if not game.rules.is_sprint or bounds.win is None:
        return bounds, None
    played, bounds = scoring_try(game), with_a_short_line(game, bounds)
    assert bounds.win
    if bounds.win.seq != played.seqs[-1]:
        return bounds, Choice(_kind_of_loss(played, bounds.win, bounds.lost), *bounds.win)
    slips = [*_slips_given_up(game, par), *_costliest(played, bounds.win.line, par)]
    if real := [slip for slip in slips if slip.cost and slip.cost >= REAL_SLIP]:
        return bounds, max(real, key=attrgetter("cost"))
    return bounds, None if bounds.win.line else _breakthrough(played)


def _kind_of_loss(played: Try, win: Win, lost: int | None) -> Kind:
    return Kind.LOST if lost == played.seqs[played.seqs.index(win.seq) + 1] else Kind.DOUBTFUL


def _slips_given_up(game: PlayedGame, par: list[str]) -> Iterator[Choice]:
    """The move that lost a try, which cost all of its moves. Or else starting over too soon."""
    if not par or (given_up := longest_try_given_up(game)) is None:
        return
    (start, alone), bounds = given_up, Bounds()
    while bounds.rounds < ROUNDS_FOR_A_TRY_GIVEN_UP:
        bounds = search_a_round(alone, bounds, par)
    win, lost, _ = with_a_short_line(alone, bounds)
    assert win  # par's line wins from the deal
    if win.seq == len(alone.moves):
        yield Choice(Kind.COSTLY, start + win.seq, win.line, 1 + len(par) - len(win.line))
    elif _kind_of_loss(scoring_try(alone), win, lost) == Kind.LOST:
        yield Choice(Kind.LOST, start + win.seq, win.line, len(alone.moves) + 1)


def _costliest(played: Try, rest: list[str], par: list[str]) -> Iterator[Choice]:
    """It keeps halving the stretch over which the shortest whole game grows most.

    `rest` reaches the target from the end of the try.
    """
    lines = _ShortLines(played)
    lines.note(len(played.moves), _parsed(rest))
    lines.note(0, _parsed(par) or None)
    looked_at, checked = {0, len(played.moves)}, {len(played.moves)}
    while len(looked_at) - 2 < MOST_LOOKS and len(checked) - 1 < MOST_CHECKS:
        cost, before, after = max(lines.rises(looked_at), default=(0, 0, 0))
        if cost < REAL_SLIP or (after == before + 1 and after in checked):
            break
        if after == before + 1:
            checked.add(after)
            lines.note(after, par_line(played.positions[after], lines.found.get(after, ())))
        else:
            looked_at.add(middle := (before + after) // 2)
            lines.note(middle, short_line(played.positions[middle], TABLES_FOR_A_LOOK))
    for cost, before, after in lines.rises(looked_at):
        if cost and after == before + 1 and after in checked:
            line = list(map(str, lines.found[before]))
            yield Choice(Kind.COSTLY, played.seqs[before], line, cost)


class _ShortLines:
    """The shortest lines that have been found from the positions of a try, by their indexes."""

    def __init__(self, played: Try) -> None:
        self._played = played
        self.found: dict[int, list[Move]] = {}

    def note(self, first: int, line: list[Move] | None) -> None:
        if line is None:
            return
        for index, each in lines_carried_on(self._played, first, line):
            self.found[index] = min(self.found.get(index, each), each, key=len)

    def rises(self, indexes: set[int]) -> Iterator[tuple[int, int, int]]:
        """For each two neighbours: by how much the whole game grows between them, and the two."""
        totals = [(index, self._shortest_game_through(index)) for index in sorted(indexes)]
        for (before, shorter), (after, longer) in pairwise(totals):
            yield longer - shorter, before, after

    def _shortest_game_through(self, index: int) -> int:
        return min(later + len(line) for later, line in self.found.items() if later >= index)


def _breakthrough(played: Try) -> Choice | None:
    """Of the builds that most cards followed home, the last."""
    builds = [index for index, move in enumerate(played.moves) if move.target in COLUMNS]
    if not builds:
        return None
    _, index = max((cards_home_soon(played.moves[index + 1 :]), index) for index in builds)
    return Choice(Kind.BREAKTHROUGH, played.seqs[index], [])


def _parsed(line: list[str]) -> list[Move]:
    return list(map(Move.parse, line))
