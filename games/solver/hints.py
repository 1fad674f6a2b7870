"""The honest player's next move, and its reason."""

from typing import NamedTuple

from games.engine import Move, Position
from games.engine.moves import COLUMNS, DRAW, FOUNDATION, WASTE

from .lines import replay
from .player import Plan, Player, is_dead_end
from .view import View, view_of
from .weights import HONEST

FORESIGHT = 120
MOVES_CHECKED = 3


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """A move to make, chosen from the cards in view alone."""
    view = view_of(position)
    player = Player(HONEST[view.rules.variant.key], FORESIGHT, FORESIGHT)
    plan = player.plan(view)
    if _leads_on(view, plan, player):
        return Hint(plan.moves[0], _reason(view, plan.moves))
    if view.stock:
        return Hint(DRAW, "Nothing on the table helps now, so draw a card.")
    final = next((move for move in view.legal_moves() if _is_final(view, move)), None)
    if final and not is_dead_end(view):
        return Hint(final, _reason(view, [final]))
    return Hint(None, "No useful move is in sight.")


def _leads_on(view: View, first: Plan, player: Player) -> bool:
    """Whether planning anew after each move soon gives a final move, or a plan better than `first`.

    Hints remember nothing, and a short search from the next position may want to turn back. But a
    circle holds no final move, and its best plan is never bettered, so that hint is not given.
    """
    plan = first
    for _ in range(MOVES_CHECKED):
        if not plan.moves:
            return False
        if _is_final(view, plan.moves[0]):
            return True
        view = View(view.play(plan.moves[0]))
        plan = player.plan(view)
        if (plan.cost, len(plan.moves)) < (first.cost, len(first.moves)):
            return True
    return False


def _is_final(view: View, move: Move) -> bool:
    """Whether no later move can bring this position back."""
    if move.source == WASTE or view.play(move).turned_a_card_since(view):
        return True
    return move.target == FOUNDATION and not view.rules.worry_back


def _reason(view: View, moves: list[Move]) -> str:
    positions = replay(view, moves)
    for index, move in enumerate(moves):
        if gain := _gain(positions[index], move, positions[index + 1]):
            return f"This prepares a move that {gain}." if index else f"This {gain}."
    return "This puts the columns in better order."


def _gain(before: Position, move: Move, after: Position) -> str | None:
    if after.turned_a_card_since(before):
        return "turns up a card"
    if move.target == FOUNDATION:
        return "puts a card on a foundation"
    if move.source == WASTE:
        return "plays a card from the waste"
    if move.source in COLUMNS and not after.face_up(move.source):
        return "frees a column"
    return None
