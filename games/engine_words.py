"""Variants, cards and the causes of the engine's errors, in the reader's language.

It imports no model, because `emperor verify` and `emperor solve` run without the apps.
"""

from collections.abc import Callable
from typing import Any, cast

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext
from django_stubs_ext import StrPromise

from games.engine.cards import Card
from games.engine.errors import BadRecord, Cause, CodedError

VARIANT_NAMES = {
    "emperor": _("Emperor"),
    "rank-and-file": _("Rank and File"),
    "forty-thieves": _("Forty Thieves"),
}
_RANKS = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}
_SUITS = (_("clubs"), _("diamonds"), _("hearts"), _("spades"))
_SENTENCES = {
    Cause.NOT_A_MOVE: _("That is not a move. Write it like draw, w-t4, t3-f, t3-t7x4 or undo."),
    Cause.ALREADY_WON: _("The game is over: it was won."),
    Cause.ALREADY_LOST: _("The game is over: it was lost."),
    Cause.NO_REDEAL: _("The stock is empty, and there is no redeal."),
    Cause.WASTE_EMPTY: _("The waste is empty."),
    Cause.COLUMN_EMPTY: _("That column is empty."),
    Cause.FOUNDATION_EMPTY: _("That foundation is empty."),
    Cause.NO_WORRYING_BACK: _("In this game, a card on a foundation stays there."),
    Cause.ALREADY_THERE: _("The %(card)s is already there."),
    Cause.ONE_AT_A_TIME: _("In %(variant)s, cards move one at a time."),
    Cause.NOT_A_RUN: ngettext_lazy(
        "The top %(count)s card of that column is not a run: down, in alternating colours.",
        "The top %(count)s cards of that column are not a run: down, in alternating colours.",
        "count",
    ),
    Cause.NEEDS_EMPTY_COLUMN: _("The %(card)s needs an empty column."),
    # Translators: both are cards, such as "6 of spades".
    Cause.NEEDS_CARD: _("The %(card)s needs the %(base)s."),
    Cause.NEEDS_BLACK: _("The %(card)s needs a black %(rank)s."),
    Cause.NEEDS_RED: _("The %(card)s needs a red %(rank)s."),
    Cause.NEEDS_EMPTY_FOUNDATION: _("The %(card)s needs an empty foundation of %(suit)s."),
    Cause.NEEDS_CARD_ON_FOUNDATION: _("The %(card)s needs a foundation that shows the %(base)s."),
    Cause.UNDO_IS_OFF: _("This game is played without undo."),
    Cause.NOTHING_TO_UNDO: _("There is no move to take back."),
    Cause.UNDO_STOPS_HERE: _("Nothing to take back: undo stops at a draw or a turned card."),
    Cause.RESTARTS_ARE_OFF: _("This game is played without starting over."),
    Cause.STILL_AS_DEALT: _("The cards still lie as they were dealt."),
    Cause.WRONG_TYPE: _("A seed is text or a whole number."),
    Cause.WRONG_LENGTH: _("A seed is 1 to %(most)s characters long."),
    Cause.CONTROL_CHARACTER: _("A seed cannot hold a control character (%(character)s)."),
    Cause.LONE_SURROGATE: _("A seed cannot hold a lone surrogate (%(character)s)."),
    Cause.UNASSIGNED_CHARACTER: _("A seed cannot hold an unassigned character (%(character)s)."),
}


def rank_name(rank: int) -> str:
    return str(_RANKS.get(rank, rank))


def card_name(card: Card) -> str:
    names = {"rank": rank_name(card.rank), "suit": _SUITS[card.suit]}
    return pgettext("a card", "%(rank)s of %(suit)s") % names


_VALUE_IN_WORDS: dict[str, Callable[[Any], object]] = {
    "card": card_name,
    "base": card_name,
    "rank": rank_name,
    "suit": lambda suit: _SUITS[suit],
    "variant": VARIANT_NAMES.get,
}


def explain(error: CodedError | BadRecord) -> str:
    if isinstance(error, BadRecord):
        return f"{error.text}: {explain(error.error)}" if error.error else error.text
    values = error.values
    worded = {key: say(values[key]) for key, say in _VALUE_IN_WORDS.items() if key in values}
    return _SENTENCES[error.cause] % (values | worded)


# For a refusal, which is worded when it is read.
explain_lazy = cast(Callable[[CodedError], StrPromise], lazy(explain, str))
