"""Why a move is refused, in a player's words. They name only cards that lie face up."""

from .cards import ACE, KING, SUIT_NAMES, Card, rank_name
from .moves import FOUNDATIONS, WASTE
from .rules import Undo, Variant

NO_MOVE_YET = "There is no move to take back."
NO_REDEAL = "The stock is empty, and there is no redeal."
ONE_TRY = "This game is played without starting over."
AS_DEALT = "The cards still lie as they were dealt."
STAYS_HOME = "In this game, a card on a foundation stays there."


def empty(pile: str) -> str:
    if pile == WASTE:
        return "The waste is empty."
    return f"That {'foundation' if pile in FOUNDATIONS else 'column'} is empty."


def does_not_build(variant: Variant, card: Card) -> str:
    if card.rank == KING:
        return f"The {card.name} needs an empty column."
    rank = rank_name(card.rank + 1)
    if variant.in_suit:
        return f"The {card.name} needs the {rank} of {SUIT_NAMES[card.suit]}."
    return f"The {card.name} needs a {'black' if card.is_red else 'red'} {rank}."


def no_foundation(card: Card) -> str:
    suit = SUIT_NAMES[card.suit]
    if card.rank == ACE:
        return f"The {card.name} needs an empty foundation of {suit}."
    return (
        f"The {card.name} needs a foundation that shows the {rank_name(card.rank - 1)} of {suit}."
    )


def no_undo(undo: Undo, *, has_moved: bool) -> str:
    if undo is Undo.OFF:
        return "This game is played without undo."
    if undo is Undo.SAFE and has_moved:
        return "Nothing to take back: undo stops at a draw or a turned card."
    return NO_MOVE_YET


def one_at_a_time(variant: Variant) -> str:
    return f"In {variant.name}, cards move one at a time."


def no_run(variant: Variant, count: int) -> str:
    if not variant.moves_runs:
        return one_at_a_time(variant)
    return f"The top {count} cards of that column are not a run: down, in alternating colours."
