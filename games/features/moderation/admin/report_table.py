"""A report's state and reason in words, and the table of them on a game's or a report's page."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from games.admin import display
from games.features.fair_play.flags import flag_in_words
from games.models import Report
from games.races import visibility

_REPORTS_SHOWN = 20
_UPHELD: dict[str, StrOrPromise] = {
    Report.Kind.GAME: _("Voided"),
    Report.Kind.MESSAGE: _("Removed"),
    Report.Kind.NAME: _("Reset"),
    Report.Kind.EVENT: _("Reset"),
}


def state_of(report: Report) -> StrOrPromise:
    if report.closed_at is None:
        return pgettext("a report", "Open")
    return _UPHELD[report.kind] if report.upheld else _("Dismissed")


def reason_of(report: Report) -> str:
    if report.figures:
        return flag_in_words(report)
    # A player's words may name cards. The queue works out `is_secret` for its reader.
    game = report.game
    public = visibility.deal_is_public(game.race) if game else not vars(report)["is_secret"]
    return display.secret(report.reason, public=public)


def reports_table(reports: QuerySet[Report]) -> dict[str, Any]:
    """For reports.html. Voiding or dismissing closes all of a game's reports, so show them."""
    latest = list(reports.select_related("reporter").order_by("-id")[: _REPORTS_SHOWN + 1])
    rows = [(report, state_of(report), reason_of(report)) for report in latest[:_REPORTS_SHOWN]]
    return {"reports": rows, "has_more_reports": len(latest) > _REPORTS_SHOWN}
