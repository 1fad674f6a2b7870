"""Moves in a coach's words, which name cards and not piles."""

from games.engine import Card, Move, Position
from games.engine.cards import RANKS
from games.engine.moves import COLUMNS, FOUNDATION

# The selector after a sign keeps a phone from drawing it as an emoji.
_SUIT_SIGNS = [f"{sign}\ufe0e" for sign in "♣♦♥♠"]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_COLUMN_NAMES = dict(zip(COLUMNS, _ORDINALS.split(), strict=True))


def named(card: Card, beside: Card | None = None) -> str:
    """`beside` is a card that has just been named, and may be its twin."""
    other = "other " if beside and beside is not card and beside.text == card.text else ""
    return f"the {other}{RANKS[card.rank - 1].replace('T', '10')}{_SUIT_SIGNS[card.suit]}"


def lifted_by(move: Move, position: Position) -> Card:
    """Of a run, its highest-ranking card."""
    return position.face_up(move.source)[-move.count]


def base_of(move: Move, position: Position) -> Card | None:
    """The card in a column that it builds on."""
    cards = () if move.target == FOUNDATION else position.face_up(move.target)
    return cards[-1] if cards else None


def way_of(move: Move, position: Position) -> str:
    """Such as "home", or "onto the 8♥"."""
    if move.target == FOUNDATION:
        return "home"
    base = base_of(move, position)
    return f"onto {named(base)}" if base else "into an empty column"


def gain_of(move: Move, position: Position) -> str:
    """What it does for the column that it leaves, to end a sentence with. Often nothing."""
    if move.source not in COLUMNS:
        return ""
    after, column = position.play(move), _COLUMN_NAMES[move.source]
    if not after.face_up(move.source):
        return f", which empties the {column} column"
    turns = after.turned_a_card_since(position)
    return f", which turns up a card in the {column} column" if turns else ""
