"""A review's facts as sentences, in the reader's language."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from emperor_site.common.bidi import isolate
from emperor_site.common.sentences import join_sentences

from .moments import Fact

# The selector after a sign keeps a phone from drawing it as an emoji.
_SIGNS = str.maketrans({"T": "10", "C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"})

_SENTENCES = {
    "drew": _("A card was drawn."),
    # Translators: In a review, `card` and `base` are cards, such as 7♠.
    "buried": _("The draw buried the %(card)s."),
    "passed_over": _("The draw passed over the %(card)s."),
    "went_home": _("The %(card)s went home."),
    "went_onto": _("The %(card)s went onto the %(base)s."),
    "went_to_empty": _("The %(card)s went into an empty column."),
    "started_over": _("The game was started over."),
    "empties_as_played": _("That emptied column %(number)d."),
    "turns_up_as_played": _("That turned up a card in column %(number)d."),
    "then_home": ngettext_lazy(
        "Within ten moves, %(number)d card went home.",
        "Within ten moves, %(number)d cards went home.",
        "number",
    ),
    "draws_first": _("The better line draws first."),
    "first_moves_home": _("The better line first moves the %(card)s home."),
    "first_moves_onto": _("The better line first moves the %(card)s onto the %(base)s."),
    "first_moves_to_empty": _("The better line first moves the %(card)s into an empty column."),
    "moves_home": _("The better line moves the %(card)s home."),
    "moves_onto": _("The better line moves the %(card)s onto the %(base)s."),
    "moves_to_empty": _("The better line moves the %(card)s into an empty column."),
    "needs_column": _("The better line uses the empty column for the %(card)s."),
    "needs_column_for_twin": _("The better line uses the empty column for the other %(card)s."),
    "needs_base": _("The better line needs the %(base)s to hold the %(card)s."),
    "needs_base_for_twin": _("The better line needs the %(base)s to hold the other %(card)s."),
    "empties": _("That move empties column %(number)d."),
    "turns_up": _("That move turns up a card in column %(number)d."),
    "after": ngettext_lazy(
        "The line makes %(number)d other move first.",
        "The line makes %(number)d other moves first.",
        "number",
    ),
    "later": _("The line makes many other moves first."),
    "hidden": _("Nobody could see the %(card)s yet."),
    "could_go_home": _("It could have gone home."),
    "could_go_onto": _("It could have gone onto the %(base)s."),
    "stayed": _("The %(card)s stayed there to the end."),
    "stayed_in_try": _("The %(card)s stayed there to the end of that try."),
}

# The API's `did` follows a player's name, which only English allows. Pages show `played` instead.
_DID = {
    "drew": "drew",
    "buried": "drew, and buried the %(card)s",
    "passed_over": "drew, and passed over the %(card)s",
    "started_over": "started over",
    "went_home": "sent the %(card)s home",
    "went_onto": "put the %(card)s onto the %(base)s",
    "went_to_empty": "put the %(card)s into an empty column",
}


def words_for(played: Fact, instead: list[Fact]) -> dict[str, str]:
    with translation.override(None):
        did = _DID[played.code] % _values(played)
    return {
        "did": did,
        "played": _SENTENCES[played.code] % _values(played),
        "instead": join_sentences(_SENTENCES[fact.code] % _values(fact) for fact in instead),
    }


def _values(fact: Fact) -> dict[str, object]:
    card, base = (isolate(one.translate(_SIGNS)) for one in (fact.card, fact.base))
    return {"card": card, "base": base, "number": fact.number}
