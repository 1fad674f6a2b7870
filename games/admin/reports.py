"""The review queue."""

from typing import Any

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games import actions, visibility
from games.models import Game, GameStatus, Report

from . import display, replay, search
from .base import ReadOnlyAdmin
from .games import VOID
from .measures import Measure
from .users import SUSPEND

DISMISS = Measure(
    "dismiss",
    "Dismiss",
    effect="The result stands, and all open reports of this game are closed.",
    done="Dismissed.",
    take=lambda report: actions.close_reports(report.game),
    objection=lambda report: "That report is already closed." if report.closed_at else "",
    needs_reason=False,
    back_to_list=True,
)


class ReportAdmin(ReadOnlyAdmin):
    measures = [DISMISS]
    change_form_template = "admin/games/report/change_form.html"
    list_display = ["__str__", "state", "players", "source", "public_reason", "created_at"]
    list_filter = ["source"]
    ordering = [F("closed_at").desc(nulls_first=True), "id"]  # type: ignore[list-item]
    search_help_text = search.HELP
    fields = [
        ("state", "source"),
        "public_reason",
        ("reporter", "created_at"),
        ("player_links", "game_link"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).prefetch_related("game__race__daily", "game__seats")

    def matching(self, term: str) -> Q:
        return Q(game__race__in=search.races(term)) | Q(game__in=search.seats(term).values("game"))

    def describe(self, row: Report) -> str:
        return f"{row}, of {display.game(row.game)}"

    def offers(self, row: Report) -> list[tuple[str, str]]:
        further = VOID.offer(row.game)
        for seat in row.game.seats.all():
            for label, url in SUSPEND.offer(seat.user) if seat.user else []:
                further.append((f"{label} {seat.name}", url))
        return super().offers(row) + [(label, f"{url}?report={row.pk}") for label, url in further]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report = context["original"]
        context["subtitle"] = self.describe(report)
        if self.admin_site.get_model_admin(Game).has_view_permission(request):
            context["review"] = replay.review(report.game)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="State")
    def state(self, report: Report) -> str:
        if report.closed_at is None:
            return "Open"
        return "Voided" if report.game.status == GameStatus.VOIDED else "Dismissed"

    @admin.display(description="Player")
    def players(self, report: Report) -> str:
        return display.players(report.game.seats.all())

    @admin.display(description="Player")
    def player_links(self, report: Report) -> str:
        return display.player_links(report.game.seats.all())

    @admin.display(description="Game")
    def game_link(self, report: Report) -> str:
        game = report.game
        return display.link(game, f"{game.get_status_display()}, best {game.best}")

    @admin.display(description="Reason")
    def public_reason(self, report: Report) -> str:
        # A player's words may name cards.
        public = report.source == Report.Source.PACE or visibility.deal_is_public(report.game.race)
        return display.secret(report.reason, public=public)
