"""A verdict, foresight and pace, in plain words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from games.engine.cards import CARDS
from games.engine.pace import FEWEST_DECISIONS
from games.engine_words import card_name
from games.models import Assessment
from games.solver.foresight import Foresight, Sight

from .verdict import Level, Sign, Verdict, one_in

_USUAL_ODDS = 7  # up to about two standard deviations
_CARDS_BY_TEXT = {card.text: card for card in CARDS}


class Wording(NamedTuple):
    claim: StrOrPromise
    doubt: StrOrPromise  # what the sign cannot rule out
    check: StrOrPromise  # how to settle it


HEADLINES = {
    Level.STRONG: _("Strong evidence of cheating"),
    Level.WORTH_A_LOOK: _("Worth a look, but not proof"),
    Level.NOTHING_UNUSUAL: _("Nothing unusual"),
    Level.TOO_LITTLE: _("Too little to tell"),
    Level.NOT_ASSESSED: _("Not assessed"),
}
_WITHOUT_SIGNS = {
    Level.NOTHING_UNUSUAL: Wording(
        _("Their foresight, pace and circumstances fit honest play."),
        _("A player who peeks seldom, or only at the stock, can look like this."),
        _("Dismiss any report, unless it tells of something that is not measured here."),
    ),
    Level.TOO_LITTLE: Wording(
        _("Nothing here points to cheating, and there are too few games to judge foresight."),
        _("In a few games, luck and knowledge of the cards look alike."),
        _("Dismiss any report. If their foresight adds up in later games, a flag will say so."),
    ),
}
_SIGNS = {
    Sign.SCOUT: Wording(
        _("Another account ran through the stock first, as a scout does to show them its cards."),
        _("Someone who gives up by tapping through the stock looks like a scout."),
        _("Look at their usual rivals. A scout comes again and again, and never scores."),
    ),
    Sign.SCOUTING: Wording(
        _("They ran through the stock first, as a scout does to show another player its cards."),
        _("Someone who gives up by tapping through the stock looks like a scout."),
        _("Look at their usual rivals, for the player who gained by it."),
    ),
    Sign.SAME_BROWSER: Wording(
        _("Another account played the same deal in their browser."),
        _("People can take turns at one computer."),
        _("Open the other account, and see whether it ever plays for itself."),
    ),
    Sign.WATCHING: Wording(
        _("While they raced, their own browser watched the open boards, with their rivals' cards."),
        _("A host who plays may have the big screen open in another window."),
        _("Ask their rivals whether everyone could see that screen."),
    ),
    Sign.OWN_SEED: Wording(
        _("They raced others on a seed that they chose or had played, so could know every card."),
        _("Friends may agree on a seed. Such a race changes no rating, and sets no record."),
        _("Ask whether their rivals knew, and see if they do far better on their own seeds."),
    ),
    Sign.PACE: Wording(
        _("They played faster than a person can, and are not declared as a program."),
        _("A script's owner may not know that programs have accounts of their own."),
        _("Look at the time before each move. A script's bars are low and even."),
    ),
    Sign.FORESIGHT: Wording(
        _("Over their games, they played as if they knew cards that they had not seen."),
        _("Luck. Among hundreds of honest players, one may be flagged. More games settle it."),
        _("Wait for more games: luck evens out, and knowledge adds up."),
    ),
    Sign.TOKEN: Wording(
        _("They played through the API, and are not declared as a program."),
        _("A person may play through a client of their own."),
        _("Look at the time before each move, and ask them to declare a program if it is one."),
    ),
    Sign.OPPORTUNITY: Wording(
        _("Their foresight is raised in games where someone else could have told them the cards."),
        _("A household shares an address, and honest players have lucky spells."),
        _("Wait for more games: luck evens out, and knowledge adds up."),
    ),
}
_ACT = _(
    "Void their results, and those of any account that helped. Their rivals move up, and get back "
    "any rating that they lost. Suspend them if it goes on."
)
_DO_NOT_ACT = _("Do not void a result on this alone.")


def verdict_in_words(verdict: Verdict) -> dict[str, Any]:
    """For verdict.html and decision.html."""
    wordings = [_SIGNS[sign] for sign in verdict.signs]
    if verdict.level in _WITHOUT_SIGNS:
        wordings = [_WITHOUT_SIGNS[verdict.level]]
    steps = list(dict.fromkeys(str(wording.check) for wording in wordings))
    if verdict.level == Level.STRONG:
        steps = [str(_ACT)]
    elif verdict.level == Level.WORTH_A_LOOK:
        steps.append(str(_DO_NOT_ACT))
    return {
        "level": verdict.level.name.lower(),
        "headline": HEADLINES[verdict.level],
        "has_signs": bool(verdict.signs),
        "claims": [wording.claim for wording in wordings],
        "doubts": [wording.doubt for wording in wordings],
        "steps": steps,
    }


def deviations(foresight: Foresight) -> str:
    rounded = round(foresight.deviations, 1) + 0.0  # never minus zero
    return ("+" if rounded > 0 else "") + number_format(rounded, 1)


def luck_of_game(foresight: Foresight) -> str:
    if (odds := one_in(foresight)) < _USUAL_ODDS:
        return str(_("Honest games often go like this."))
    text = _("Up to 1 honest game in %(odds)s is this lucky. One game is weak evidence.")
    return text % {"odds": number_format(odds, force_grouping=True)}


def luck_of_player(games: Sequence[Foresight]) -> dict[str, Any] | None:
    if not games:
        return None
    total = Foresight.total(games)
    if (odds := one_in(total)) < _USUAL_ODDS:
        luck = str(_("That is usual for an honest player."))
    else:
        text = _("Up to 1 honest player in %(odds)s is this lucky.")
        luck = text % {"odds": number_format(odds, force_grouping=True)}
    return {"games": len(games), "deviations": deviations(total), "luck": luck}


def pace_in_words(assessment: Assessment, *, is_program: bool) -> list[StrOrPromise]:
    pace = assessment.pace
    if pace.decisions < FEWEST_DECISIONS:
        return [_("The game has too few decisions to judge.")]
    figures = ngettext(
        "At their fastest, they made %(count)d decision in the first %(seconds)s s.",
        "At their fastest, they made %(count)d decisions in the first %(seconds)s s.",
        pace.decisions,
    ) % {"count": pace.decisions, "seconds": number_format(round(pace.ms / 1000, 1), 1)}
    if is_program:
        return [_("A declared program may play as fast as it likes."), figures]
    if assessment.is_too_fast:
        return [_("Too fast for a person."), figures]
    return [_("Within a person's pace."), figures]


def sight_in_words(sight: Sight) -> str:
    text = _("Move %(seq)d turned the %(card)s. About 1 unseen card in %(odds)d was as good.")
    card = card_name(_CARDS_BY_TEXT[sight.card])
    return text % {"seq": sight.seq, "card": card, "odds": round(1 / sight.chance)}
