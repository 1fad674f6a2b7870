"""The review queue."""

from typing import Any

from django.contrib import admin
from django.db.models import F, Model, Prefetch, QuerySet
from django.http import HttpRequest

from accounts.models import User
from games.admin import display
from games.admin.display import column
from games.admin.lists import FindingAdmin
from games.admin.moderating import Button, ModeratorAction
from games.features.moderation.actions import close_reports
from games.models import Game, Report, Seat

from . import replay, stakes
from .games import VOID, reason_of, reports_of, state_of
from .users import SUSPEND


def _lines_for_dismissal(report: Report) -> list[tuple[Model, str]]:
    closing = report.game.reports.filter(closed_at=None).order_by("id")
    return [(report, f"Dismissed {', '.join(map(str, closing))}.")]


DISMISS = ModeratorAction(
    "dismiss",
    "Dismiss",
    effect="All open reports of this game are closed, and nothing else changes.",
    done="Dismissed.",
    perform=lambda report: close_reports(report.game),
    objection=lambda report: "That report is already closed." if report.closed_at else "",
    stake=lambda report, moderator: stakes.in_race(report.game.race, moderator),
    lines=_lines_for_dismissal,
    needs_reason=False,
    back_to_list=True,
)


@admin.register(Report)
class ReportAdmin(FindingAdmin):
    moderator_actions = [DISMISS]
    change_form_template = "admin/games/report/change_form.html"
    list_display = ["__str__", "state", "players", "source", "public_reason", "made"]
    list_filter = ["source"]
    ordering = [F("closed_at").desc(nulls_first=True), "id"]  # type: ignore[list-item]
    race_field, day_field = "game__race", "created_at"
    seat_field = "game", "game"
    fields = [
        ("state", "source"),
        "public_reason",
        ("reporter", "created_at"),
        ("player_links", "game_link"),
    ]

    state = column(Report, "State", lambda report: state_of(report))
    made = column(
        Report, "Made", lambda report: display.day_and_time(report.created_at), "created_at"
    )
    players = column(Report, "Player", lambda report: display.players(report.game.seats.all()))
    player_links = column(
        Report, "Player", lambda report: display.player_links(report.game.seats.all())
    )
    public_reason = column(Report, "Reason", lambda report: reason_of(report))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        seats = Prefetch("game__seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).prefetch_related("game__race__daily", seats)

    def relatives(self, row: Report) -> list[QuerySet[Any]]:
        return [Game.objects.filter(pk=row.game_id), row.game.reports.all()]

    def describe(self, row: Report) -> str:
        return f"{row}, of {display.game(row.game)}"

    def buttons(self, row: Report, moderator: User) -> list[Button]:
        further = VOID.button(row.game, moderator)
        for seat, name in display.with_names(row.game.seats.all()):
            for button in SUSPEND.button(seat.user, moderator) if seat.user else []:
                further.append(button._replace(label=f"{button.label} {name}"))
        from_here = [button._replace(url=f"{button.url}?report={row.pk}") for button in further]
        return super().buttons(row, moderator) + from_here

    def add_to_page(self, context: dict[str, Any], row: Report, request: HttpRequest) -> None:
        context |= {
            "subtitle": self.describe(row),
            **reports_of(row.game, but=row),
        }
        if self.admin_site.get_model_admin(Game).has_view_permission(request):
            context["review"] = replay.audited(row.game)

    @admin.display(description="Game")
    def game_link(self, report: Report) -> str:
        game = report.game
        return display.link(game, f"{game.get_status_display()}, best {game.best}")
