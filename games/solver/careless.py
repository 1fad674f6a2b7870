"""Players who do not plan. A sprint's deal is graded by whether they get to its line."""

from collections.abc import Callable, Iterator
from random import Random

from games.engine import Move, Position
from games.engine.moves import COLUMNS, FOUNDATION, WASTE

from .lines import draw_if_any

PATIENCE = 20  # with the stock empty: how many moves that get nowhere a player makes

Mover = Callable[[Position, Random], Move | None]


def random_move(position: Position, random: Random) -> Move | None:
    """A card home if one can go, or else any legal move."""
    moves = list(position.legal_moves())
    return _any_of([move for move in moves if move.target == FOUNDATION] or moves, random)


def obvious_move(position: Position, random: Random) -> Move | None:
    """A card home, a card off one that it does not build on, the waste's card, or else a draw."""
    home: list[Move] = []
    builds: list[Move] = []
    from_waste: list[Move] = []
    for move in position.legal_moves():
        if move.source == WASTE:
            (home if move.target == FOUNDATION else from_waste).append(move)
        elif move.source in COLUMNS:
            if move.target == FOUNDATION:
                home.append(move)
            elif position.face_up(move.target) and _lifts_a_whole_run(position, move):
                builds.append(move)
    return _any_of(home or builds or from_waste or draw_if_any(position), random)


def one_try(position: Position, mover: Mover, random: Random) -> Iterator[tuple[Move, Position]]:
    """Each move, and the position after it, up to the line or to where the player is stuck."""
    futile = 0
    while not position.is_won and futile < PATIENCE and (move := mover(position, random)):
        before, position = position, position.play(move)
        yield move, position
        futile = 0 if position.stock or _got_somewhere(before, position) else futile + 1


def _any_of(moves: list[Move], random: Random) -> Move | None:
    return random.choice(moves) if moves else None


def _lifts_a_whole_run(position: Position, move: Move) -> bool:
    return move.count == position.rules.variant.run_length(position.face_up(move.source))


def _got_somewhere(before: Position, after: Position) -> bool:
    return (
        after.score > before.score
        or after.waste != before.waste
        or after.turned_a_card_since(before)
    )
