"""The honest player's next move, and its reason."""

from typing import NamedTuple

from games.engine import Move, Position
from games.engine.moves import DRAW, FOUNDATION, WASTE

from .lines import replay
from .player import Plan, Player
from .view import View, view_of
from .weights import HONEST


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """A move to make, chosen from the cards in view alone."""
    view = view_of(position)
    player = Player(HONEST[view.rules.variant.key], foresight=100, last_foresight=150)
    plan = player.plan(view)
    if plan.moves and _leads_on(view, plan, player):
        return Hint(plan.moves[0], _reason(view, plan.moves))
    if view.stock:
        return Hint(DRAW, "Nothing on the table helps now, so draw a card.")
    return Hint(None, "No useful move is left.")


def _leads_on(view: View, plan: Plan, player: Player) -> bool:
    move = plan.moves[0]
    after = view.play(move)
    if move.source == WASTE or after.turned_a_card_since(view):
        return True
    if move.target == FOUNDATION and not view.rules.worry_back:
        return True
    then = player.plan(View(after))
    return (then.cost, len(then.moves)) < (plan.cost, len(plan.moves))


def _reason(view: View, moves: list[Move]) -> str:
    positions = replay(view, moves)
    for index, move in enumerate(moves):
        if gain := _gain(positions[index], move, positions[index + 1]):
            return f"This prepares a move that {gain}." if index else f"This {gain}."
    return "This builds a longer run."


def _gain(before: Position, move: Move, after: Position) -> str | None:
    if after.turned_a_card_since(before):
        return "turns up a card"
    if move.target == FOUNDATION:
        return "puts a card on a foundation"
    if move.source == WASTE:
        return "plays a card from the waste"
    if not after.face_up(move.source):
        return "frees a column"
    return None
