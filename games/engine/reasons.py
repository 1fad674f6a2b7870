"""The error for a refused move, where the cause depends on the cards or the rules."""

from .cards import ACE, CARDS, KING, Card
from .errors import Cause, IllegalMove
from .moves import FOUNDATIONS, WASTE
from .rules import Undo, Variant


def empty(pile: str) -> IllegalMove:
    if pile == WASTE:
        return IllegalMove(Cause.WASTE_EMPTY)
    return IllegalMove(Cause.FOUNDATION_EMPTY if pile in FOUNDATIONS else Cause.COLUMN_EMPTY)


def does_not_build(variant: Variant, card: Card) -> IllegalMove:
    if card.rank == KING:
        return IllegalMove(Cause.NEEDS_EMPTY_COLUMN, card=card)
    if variant.in_suit:
        return IllegalMove(Cause.NEEDS_CARD, card=card, base=CARDS[card.number + 1])
    cause = Cause.NEEDS_BLACK if card.is_red else Cause.NEEDS_RED
    return IllegalMove(cause, card=card, rank=card.rank + 1)


def no_foundation(card: Card) -> IllegalMove:
    if card.rank == ACE:
        return IllegalMove(Cause.NEEDS_EMPTY_FOUNDATION, card=card, suit=card.suit)
    return IllegalMove(Cause.NEEDS_CARD_ON_FOUNDATION, card=card, base=CARDS[card.number - 1])


def no_undo(undo: Undo, *, has_moved: bool) -> IllegalMove:
    if undo is Undo.OFF:
        return IllegalMove(Cause.UNDO_IS_OFF)
    if undo is Undo.SAFE and has_moved:
        return IllegalMove(Cause.UNDO_STOPS_HERE)
    return IllegalMove(Cause.NOTHING_TO_UNDO)


def one_at_a_time(variant: Variant) -> IllegalMove:
    return IllegalMove(Cause.ONE_AT_A_TIME, variant=variant.key)


def no_run(variant: Variant, count: int) -> IllegalMove:
    if not variant.moves_runs:
        return one_at_a_time(variant)
    return IllegalMove(Cause.NOT_A_RUN, count=count)
