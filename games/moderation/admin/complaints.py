"""How reports read, in the queue and beside the game that they are about."""

from typing import Any

from games.admin import display
from games.models import Game, Report
from games.races import visibility

_SHOWN = 20


def state(report: Report) -> str:
    if report.closed_at is None:
        return "Open"
    return "Voided" if report.upheld else "Dismissed"


def reason(report: Report) -> str:
    # A player's words may name cards.
    public = report.source == Report.Source.PACE or visibility.deal_is_public(report.game.race)
    return display.secret(report.reason, public=public)


def of_game(game: Game, *, but: Report | None = None) -> dict[str, Any]:
    """For reports.html. An action closes them all, so whoever takes it should have read them."""
    reports = (
        game.reports.exclude(pk=but.pk if but else 0).select_related("reporter").order_by("-id")
    )
    latest = list(reports[: _SHOWN + 1])
    return {
        "reports": [
            {
                "link": display.link(report),
                "state": state(report),
                "by": report.reporter or report.get_source_display(),
                "reason": reason(report),
            }
            for report in latest[:_SHOWN]
        ],
        "more_reports": len(latest) > _SHOWN and f"{display.list_url(Report)}?q={game.race.code}",
    }
