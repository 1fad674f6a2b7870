"""The words of the notices that come from moderators. They name neither them nor the rival."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from emperor_site.common.bidi import isolate
from emperor_site.common.sentences import join_sentences
from games.engine_words import VARIANT_NAMES
from games.models import Notice, NoticeKind
from games.models.notice import LADDER

FROM_MODERATORS = (NoticeKind.RIVAL_VOIDED, NoticeKind.NAME_RESET)
MODERATOR = "A moderator"  # their `name` in the API, which is in English


def words_from_a_moderator(notice: Notice) -> dict[str, str]:
    """It leads to the inbox, which has its `details`."""
    if notice.kind == NoticeKind.NAME_RESET:
        sentence, details = _("A moderator reset your name"), [_new_name(notice)]
    else:
        sentence = ngettext(
            "A moderator voided %(count)s result of a rival of yours",
            "A moderator voided %(count)s results of a rival of yours",
            notice.results,
        ) % {"count": notice.results}
        details = [_change_of(*change) for change in notice.points.items()]
    return {
        "path": reverse("inbox"),
        "action": pgettext("button", "Open"),
        "sentence": sentence,
        "after_name": sentence.removeprefix(MODERATOR),
        "details": join_sentences(details or [_("Your ratings are unchanged.")]),
    }


def _new_name(notice: Notice) -> str:
    values = {"name": isolate(notice.user.name)}
    if notice.user.is_guest:
        return _("You are now %(name)s. You can choose another name on your profile.") % values
    return _("You are now %(name)s. You can sign in as before.") % values


def _change_of(rating: str, points: int) -> str:
    """A void takes back all of a race's changes, so a rival who had gained by it loses that."""
    count = abs(points)
    if rating == LADDER and points > 0:
        text = ngettext(
            "You got %(count)s point back on the ladder.",
            "You got %(count)s points back on the ladder.",
            count,
        )
    elif rating == LADDER:
        text = ngettext(
            "Your ladder rating is %(count)s point lower, as a voided race counts for nobody.",
            "Your ladder rating is %(count)s points lower, as a voided race counts for nobody.",
            count,
        )
    elif points > 0:
        text = ngettext(
            "You got %(count)s point back in %(variant)s.",
            "You got %(count)s points back in %(variant)s.",
            count,
        )
    else:
        text = ngettext(
            "Your %(variant)s rating is %(count)s point lower, as a voided race counts for nobody.",
            "Your %(variant)s rating is %(count)s points lower, "
            "as a voided race counts for nobody.",
            count,
        )
    return text % {"count": count, "variant": VARIANT_NAMES.get(rating)}
