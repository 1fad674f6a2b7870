"""The queue of reports for moderators."""

from typing import Any

from django.contrib import admin
from django.db.models import F, Model, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin import display, history
from games.admin.display import column, time_column
from games.admin.lists import SearchFormAdmin
from games.admin.moderating import Button, ModeratorAction
from games.features.moderation.actions import close_reports
from games.models import Game, Report, Seat

from . import conflicts
from .audit import audit_of
from .games import VOID, reason_of, reports_table, state_of
from .users import SUSPEND


def _log_entries(report: Report) -> list[tuple[Model, str]]:
    closing = report.game.reports.filter(closed_at=None).order_by("id")
    return [(report, f"Dismissed {', '.join(map(str, closing))}.")]


DISMISS = ModeratorAction(
    "dismiss",
    _("Dismiss"),
    effect=_("All open reports of this game are closed, and nothing else changes."),
    done=_("Dismissed."),
    perform=lambda report: close_reports(report.game),
    why_not=lambda report: _("That report is already closed.") if report.closed_at else "",
    conflict=lambda report, moderator: conflicts.in_race(report.game.race, moderator),
    log_entries=_log_entries,
    needs_reason=False,
    back_to_list=True,
)


@admin.register(Report)
class ReportAdmin(SearchFormAdmin):
    moderator_actions = [DISMISS]
    list_display = ["__str__", "state", "players", "source", "public_reason", "made"]
    list_filter = ["source"]
    ordering = [F("closed_at").desc(nulls_first=True), "id"]  # type: ignore[list-item]
    race_field = "game__race"
    fields = [
        ("state", "source"),
        "public_reason",
        ("reporter", "created_at"),
        ("player_links", "game_link"),
    ]

    state = column(Report, _("State"), state_of)
    made = time_column(_("Made"), "created_at")
    players = column(Report, _("Player"), lambda report: display.players(report.game.seats.all()))
    player_links = column(
        Report, _("Player"), lambda report: display.player_links(report.game.seats.all())
    )
    public_reason = column(Report, _("Reason"), reason_of)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        seats = Prefetch("game__seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).prefetch_related("game__race__daily", seats)

    def by_person(self, person: Q) -> Q:
        return Q(game__in=Seat.objects.filter(person).values("game"))

    def related_rows(self, row: Report) -> list[QuerySet[Any]]:
        return [Game.objects.filter(pk=row.game_id), row.game.reports.all()]

    def describe(self, row: Report) -> str:
        return f"{row}: {display.game(row.game)}"

    def buttons(self, row: Report) -> list[Button]:
        buttons = [*super().buttons(row), (VOID, row.game, VOID.label)]
        for seat, name in display.with_names(row.game.seats.all()):
            if seat.user:
                buttons.append((SUSPEND, seat.user, _("Suspend %(name)s") % {"name": name}))
        return buttons

    def page_context(self, request: HttpRequest, row: Report) -> dict[str, Any]:
        audit = audit_of(row.game) if history.may_view(request, Game) else None
        others = reports_table(row.game.reports.exclude(pk=row.pk))
        return {"audit": audit, "race": row.game.race, **others}

    @admin.display(description=_("Game"))
    def game_link(self, report: Report) -> str:
        best = _("best %(score)d") % {"score": report.game.best}
        return display.link(report.game, f"{report.game.get_status_display()}, {best}")
