"""One step of a review's search. A side process runs it, so it has no Django."""

import time
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from games.engine import IllegalMove, Move, Playthrough, Position, Rules, deal_cards
from games.engine.moves import COLUMNS
from games.races.boards import playthroughs_along
from games.solver import solve
from games.solver.lines import until_won

SECONDS = 2  # of CPU, for each position
MOST_CARRIED = 200  # moves in one step


class PlayedGame(NamedTuple):
    rules: Rules
    seed: str
    moves: Sequence[str]

    def positions(self) -> list[Position]:
        """As dealt, and after each move."""
        dealt = Playthrough.deal(self.rules, deal_cards(self.seed))
        return [play.position for play in playthroughs_along(dealt, ((0, m) for m in self.moves))]


class Win(NamedTuple):
    """After `seq` moves of a game, `line` reaches its target."""

    seq: int
    line: list[str]


def latest_win(game: PlayedGame, known: Win | None, seq: int) -> Win | None:
    """Looks for a win after `seq` moves. What it gives is earlier if it finds none."""
    positions = game.positions()
    known = known and _carried_on(known, game, positions)
    if known and known.seq >= seq:
        return known
    line = solve(positions[seq], SECONDS, time.process_time)
    return known if line is None else _carried_on(Win(seq, list(map(str, line))), game, positions)


def _carried_on(win: Win, game: PlayedGame, positions: Sequence[Position]) -> Win:
    """Past each move that the line makes too, can do without, or can take back.

    A search may miss a win, and such a harmless move must not get the blame for that.
    """
    seq, line = win.seq, list(map(Move.parse, win.line))
    for played in map(Move.parse, game.moves[seq : seq + MOST_CARRIED]):
        rest = line.copy()
        if played in rest:
            rest.remove(played)
        is_reversible = played.source in COLUMNS and played.target in COLUMNS
        back = [Move.between(played.target, played.source, played.count)] if is_reversible else []
        after = positions[seq + 1]
        mended = (each for each in (rest, line, [*back, *line]) if _wins(after, each))
        if (found := next(mended, None)) is None:
            break
        seq, line = seq + 1, until_won(after, found)
    return Win(seq, list(map(str, line)))


def _wins(position: Position, line: Sequence[Move]) -> bool:
    try:
        return reduce(Position.play, line, position).is_won
    except IllegalMove:
        return False
