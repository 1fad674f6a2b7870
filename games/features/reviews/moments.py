"""Moments to learn from. Each sentence is a fact about the game, or about the winning line."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine import Card, Move, Position
from games.engine.moves import COLUMNS, DRAW, FOUNDATION, WASTE
from games.solver.lines import replay

from .words import base_of, gain_of, lifted_by, named, way_of

_SOON = 6  # moves
_STAYED = "It stayed there to the end."
_STAYED_IN_A_TRY = "It stayed there to the end of that try."


class Moment(NamedTuple):
    made: int  # the moves that stood before it
    did: str  # what follows the player's name
    instead: str  # a sentence
    cards: Sequence[Card | None]  # those that the words name
    gap: str = ""  # the empty column that they name


def turning_point(made: int, position: Position, played: Move, line: Sequence[Move]) -> Moment:
    """The move that was `played`, and what it took from the `line` that wins from `position`."""
    did, spent = _what_it_did(played, position)
    moved = lifted_by(played, position) if played.source else None
    for others, (move, here) in enumerate(zip(line, replay(position, line), strict=False)):
        if move is not DRAW and (use := _use_of(spent, played, moved, move, here)):
            cards = [spent, lifted_by(move, here), base_of(move, here)]
            instead = f"The better line {_after(others)}{use}.{_unseen_among(cards, position)}"
            return Moment(made, did, instead, [moved, *cards], "" if spent else played.target)
    if (first := line[0]) is DRAW:
        return Moment(made, did, "The better line draws first.", [spent])
    card = lifted_by(first, position)
    use = f"first moves {named(card)} {way_of(first, position)}{gain_of(first, position)}"
    return Moment(made, did, f"The better line {use}.", [card, base_of(first, position)])


def _after(moves: int) -> str:
    if moves > _SOON:
        return "later "
    return f"makes {moves} other move{'s' * (moves > 1)}, and then " if moves else ""


def _unseen_among(cards: Sequence[Card | None], position: Position) -> str:
    unseen = [named(card) for card in cards if card and card in position.face_down]
    return f" Nobody could see {' or '.join(unseen)} yet." if unseen else ""


def _what_it_did(played: Move, position: Position) -> tuple[str, Card | None]:
    """In words, and the card that it put out of reach."""
    if played is DRAW:
        buried = position.waste[-1] if position.waste else None
        return f"drew, and buried {named(buried)}" if buried else "drew", buried
    card = lifted_by(played, position)
    if played.target == FOUNDATION:
        return f"sent {named(card)} home", card
    return f"put {named(card)} {way_of(played, position)}", base_of(played, position)


def _use_of(
    spent: Card | None, played: Move, moved: Card | None, move: Move, here: Position
) -> str:
    """What a `move` of the line does with the card or the empty column that `played` spent."""
    card, base = lifted_by(move, here), base_of(move, here)
    if spent is None:
        fills_a_gap = move.target in COLUMNS and base is None
        if played.target in COLUMNS and fills_a_gap and card is not moved:
            return f"uses the empty column for {named(card, moved)}{gain_of(move, here)}"
    elif base is spent:
        return f"needs {named(spent)} to hold {named(card, moved)}{gain_of(move, here)}"
    elif card is spent and move.target != played.target:
        return f"moves {named(card)} {way_of(move, here)}{gain_of(move, here)}"
    return ""


def worst_slip(
    positions: Sequence[Position], moves: Sequence[Move], is_one_of_several_tries: bool = False
) -> Moment | None:
    """A draw that passed over a good move in plain sight, with a card that then never moved."""
    if not (slips := list(_slips(positions, moves))):
        return None
    _, slip = min(slips, key=lambda slip: (slip[0], slip[1].made))
    stayed = _STAYED_IN_A_TRY if is_one_of_several_tries else _STAYED
    return slip._replace(instead=f"{slip.instead} {stayed}")


def _slips(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[tuple[int, Moment]]:
    """Each with its rank, where 0 is the plainest. It goes backwards."""
    moved_later: set[Card] = set()
    for made in reversed(range(len(moves))):
        position, move = positions[made], moves[made]
        if move is not DRAW:
            moved_later.update(position.face_up(move.source)[-move.count :])
        else:
            for chance in position.legal_moves():
                if chance is not DRAW and lifted_by(chance, position) not in moved_later:
                    yield from _slip_of(made, position, chance)


def _slip_of(made: int, position: Position, chance: Move) -> Iterator[tuple[int, Moment]]:
    card, base = lifted_by(chance, position), base_of(chance, position)
    gain, is_buried = gain_of(chance, position), chance.source == WASTE
    if chance.target == FOUNDATION and chance.source in (WASTE, *COLUMNS):
        rank = 0 if is_buried else 1
    elif base and (gain or is_buried):
        rank = 2 if gain else 3
    else:
        return
    did = f"drew, and {'buried' if is_buried else 'passed over'} {named(card)}"
    instead = f"It could have gone {way_of(chance, position)}{gain}."
    yield rank, Moment(made, did, instead, [card, base])
