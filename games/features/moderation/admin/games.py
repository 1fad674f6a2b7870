from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from games.admin import display, history
from games.admin.display import column
from games.admin.lists import FindingAdmin
from games.admin.moderating import ModeratorAction, admin_of
from games.features.moderation.actions import void_game
from games.models import Game, GameStatus, Race, RaceStatus, Report, Seat
from games.races import visibility

from . import replay, stakes

_ON = {True: "on", False: "off"}
_SHOWN = 20


def _cannot_void(game: Game) -> str:
    if game.status == GameStatus.VOIDED:
        return "That result is already voided."
    return "" if game.race.is_finished else "A result can be voided once its race has finished."


VOID = ModeratorAction(
    "void",
    "Void the result",
    effect=(
        "The others move up, the game sets no record, the race's rating changes are taken back, "
        "its ghosts are voided, and its reports are closed. This cannot be undone."
    ),
    done="Voided the result.",
    perform=void_game,
    objection=_cannot_void,
    stake=lambda game, moderator: stakes.in_race(game.race, moderator),
)


@admin.register(Game)
class GameAdmin(FindingAdmin):
    moderator_actions = [VOID]
    change_form_template = "admin/games/game/change_form.html"
    list_display = [
        "__str__",
        "started",
        "players",
        "race_link",
        "variant",
        "status",
        "best",
        "best_time",
        "seq",
    ]
    list_filter = ["status", "race__variant", "race__undo"]
    race_field, day_field = "race", "race__starts_at"
    seat_field = "pk", "game"
    fields = [
        "player_links",
        "status",
        "best",
        "best_time",
        "seq",
        "last_move",
        "restarts",
        "hinted",
        "race_link",
        "rules",
        "started",
        "deal_link",
    ]

    players = column(Game, "Player", lambda game: display.players(game.seats.all()))
    player_links = column(
        Game, "Player", lambda game: display.player_links(game.seats.select_related("user"))
    )
    race_link = column(Game, "Race", lambda game: display.link(game.race))
    deal_link = column(Game, "Deal", lambda game: display.link(game.race.dealt))
    variant = column(Game, "Variant", lambda game: game.race.get_variant_display())
    best_time = column(Game, "Best at", lambda game: display.clock(game.best_ms), "best_ms")
    last_move = column(Game, "Last move at", lambda game: display.clock(game.ms))
    started = column(
        Game, "Started", lambda game: display.day_and_time(game.race.starts_at), "race__starts_at"
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).prefetch_related("race", seats)

    def relatives(self, row: Game) -> list[QuerySet[Any]]:
        cancelled = Race.objects.filter(pk=row.race_id, status=RaceStatus.CANCELLED)
        replayed = Game.objects.filter(seats__ghosts__game=row)  # its void is a ghost's too
        return [row.reports.all(), cancelled, replayed]

    def describe(self, row: Game) -> str:
        return display.game(row)

    def add_to_page(self, context: dict[str, Any], row: Game, request: HttpRequest) -> None:
        context |= {"subtitle": self.describe(row), "review": replay.audited(row)}
        if history.may_view(admin_of(request), Report):
            context |= reports_of(row)

    @admin.display(description="Rules")
    def rules(self, game: Game) -> str:
        race = game.race
        terms = f"{self.variant(game)}, undo {race.undo}, worrying back {_ON[race.worry_back]}"
        return f"{terms}, target {race.target}, starting over {_ON[race.restarts]}"


def state_of(report: Report) -> str:
    if report.closed_at is None:
        return "Open"
    return "Voided" if report.upheld else "Dismissed"


def reason_of(report: Report) -> str:
    # A player's words may name cards.
    public = report.source == Report.Source.PACE or visibility.deal_is_public(report.game.race)
    return display.secret(report.reason, public=public)


def reports_of(game: Game, *, but: Report | None = None) -> dict[str, Any]:
    """For reports.html. An action closes them all, so whoever takes it should have read them."""
    reports = (
        game.reports.exclude(pk=but.pk if but else 0).select_related("reporter").order_by("-id")
    )
    latest = list(reports[: _SHOWN + 1])
    return {
        "reports": [
            {
                "link": display.link(report),
                "state": state_of(report),
                "by": report.reporter or report.get_source_display(),
                "reason": reason_of(report),
            }
            for report in latest[:_SHOWN]
        ],
        "more_reports": len(latest) > _SHOWN and f"{display.list_url(Report)}?q={game.race.code}",
    }
