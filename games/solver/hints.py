"""The next move of a line that leads somewhere, and its reason.

Hints remember nothing, so each must agree with the next. A line to the finish comes first.
The bots' player (`player.py`) plays best, but may change its plan after a move, so its advice is
checked first. The full search (`ways.py`) never changes its plan, and takes over when the player
has no advice and there is nothing to draw.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from games.engine import Move, Playthrough, Position
from games.engine.assists import dead_end
from games.engine.moves import DRAW, WASTE

from .layouts import settles_a_card
from .lines import draw_if_any, replay
from .player import Plan, Player
from .view import View, view_of
from .ways import Finding, find_finish, find_way
from .weights import HONEST

FORESIGHT = 120
MOVES_CHECKED = 16
MOVES_SEARCHED = 80_000
LAYOUTS_FOR_A_FINISH = 3_000


class ReasonCode(StrEnum):
    """What a hint's line achieves. `games/features/learning/hint_words.py` has the words."""

    FINISHES = auto()
    TURNS_A_CARD = auto()
    SCORES = auto()
    PLAYS_THE_WASTE = auto()
    FREES_A_COLUMN = auto()
    TIDIES_COLUMNS = auto()
    DRAW_IS_BEST = auto()
    DRAW_IS_FORCED = auto()
    DEAD_END = auto()  # proven
    NONE_FOUND = auto()  # the search ran out of budget


class Reason(NamedTuple):
    code: ReasonCode
    moves: int = 1  # how many it takes to achieve that, this one included
    may_lead_nowhere: bool = False


class Hint(NamedTuple):
    move: Move | None
    reason: Reason


DEAD_END = Hint(None, Reason(ReasonCode.DEAD_END))
NONE_FOUND = Hint(None, Reason(ReasonCode.NONE_FOUND))


def hint(position: Position, best: int | None = None) -> Hint:
    """A move to make, chosen from the cards in view alone.

    `best` is the game's best score. Without it, a game with worrying back needs a longer search.
    """
    view = view_of(position)
    if best is not None or not view.rules.worry_back:
        best = max(best or 0, view.score)
    if dead_end(Playthrough(view, best=best or view.score)):
        return DEAD_END
    if line := find_finish(view, LAYOUTS_FOR_A_FINISH):
        return Hint(line[0], Reason(ReasonCode.FINISHES, len(line)))
    planner = cache(Player(HONEST[view.rules.variant.key], FORESIGHT, FORESIGHT).plan)
    if line := _players_line(view, best, planner) or draw_if_any(view):
        return Hint(line[0], _reason_for(view, line))

    finding, line = find_way(view, best, MOVES_SEARCHED)
    if finding is Finding.DEAD_END:
        return DEAD_END
    if finding is Finding.WAY_ON:
        return Hint(line[0], _reason_for(view, line))
    # After an undo the best may be far off, and then a plan that beats the score is good enough.
    if line := _players_line(view, None, planner) or line:
        return Hint(line[0], _reason_for(view, line)._replace(may_lead_nowhere=True))
    return NONE_FOUND


def _players_line(view: View, best: int | None, planner: Callable[[View], Plan]) -> list[Move]:
    """What the honest player does if it plans anew after each move, as hints must.

    It is empty unless that soon comes to a move that is not taken back. With the stock empty, each
    plan must also turn a card or beat `best`, or without one, the score.
    """
    passed: dict[View, Move] = {}
    while view not in passed and len(passed) < MOVES_CHECKED:
        plan = planner(view).moves
        positions = replay(view, plan)
        if not view.stock and not any(_is_way_on(view, each, best) for each in positions):
            return []
        if not plan:
            return [*passed.values(), DRAW]
        after = positions[1]
        if settles_a_card(view, after) or (best is not None and after.score > best):
            return [*passed.values(), *plan]
        passed[view] = plan[0]
        view = View(after)
    return []


def _is_way_on(start: Position, end: Position, best: int | None) -> bool:
    to_beat = start.score if best is None else best
    return end.turned_a_card_since(start) or end.score > to_beat


def _reason_for(view: View, line: list[Move]) -> Reason:
    if line[0] is DRAW:
        has_choice = any(move is not DRAW for move in view.legal_moves())
        return Reason(ReasonCode.DRAW_IS_BEST if has_choice else ReasonCode.DRAW_IS_FORCED)
    for index, (move, after) in enumerate(zip(line, replay(view, line)[1:], strict=True)):
        if move is not DRAW and (gain := _gain(view, move, after)):
            return Reason(gain, index + 1)
    return Reason(ReasonCode.TIDIES_COLUMNS)


def _gain(start: Position, move: Move, after: Position) -> ReasonCode | None:
    """Measured from the start of the line, since putting back what it took is no gain."""
    if after.turned_a_card_since(start):
        return ReasonCode.TURNS_A_CARD
    if after.score > start.score:
        return ReasonCode.SCORES
    if move.source == WASTE:
        return ReasonCode.PLAYS_THE_WASTE
    if _gaps(after) > _gaps(start):
        return ReasonCode.FREES_A_COLUMN
    return None


def _gaps(position: Position) -> int:
    return sum(not column.cards for column in position.columns)
