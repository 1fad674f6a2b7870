"""A hint's reason, in the reader's language."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.solver import Hint, ReasonCode

_AT_ONCE = {
    ReasonCode.FINISHES: _("This takes you over the finish line."),
    ReasonCode.TURNS_A_CARD: _("This turns up a card."),
    ReasonCode.SCORES: _("This adds to your score."),
    ReasonCode.PLAYS_THE_WASTE: _("This plays a card from the waste."),
    ReasonCode.FREES_A_COLUMN: _("This frees a column."),
    ReasonCode.TIDIES_COLUMNS: _("This puts the columns in better order."),
    ReasonCode.DRAW_IS_BEST: _("No move on the table looks worth making, so draw a card."),
    ReasonCode.DRAW_IS_FORCED: _("Nothing on the table helps now, so draw a card."),
    ReasonCode.DEAD_END: _("No useful move is in sight."),
    ReasonCode.NONE_FOUND: _(
        "A long search found no useful move, but it could not try everything."
    ),
}
_LATER = {
    ReasonCode.TURNS_A_CARD: _("This prepares a move that turns up a card."),
    ReasonCode.SCORES: _("This prepares a move that puts a card on a foundation."),
    ReasonCode.PLAYS_THE_WASTE: _("This prepares a move that plays a card from the waste."),
    ReasonCode.FREES_A_COLUMN: _("This prepares a move that frees a column."),
}


def explain_hint(hint: Hint) -> str:
    code, moves, may_lead_nowhere = hint.reason
    if code is ReasonCode.FINISHES and moves > 1:
        return ngettext(
            "This leads to the finish line in %(count)d move.",
            "This leads to the finish line in %(count)d moves.",
            moves,
        ) % {"count": moves}
    reason = str((_LATER if moves > 1 else _AT_ONCE)[code])
    if may_lead_nowhere:
        # Translators: the reason is a whole sentence, such as "This frees a column."
        return gettext("%(reason)s It may lead no further.") % {"reason": reason}
    return reason
