from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from games.admin import display, history
from games.admin.finding import FindingAdmin
from games.admin.moderating import ModeratorAction, admin_of
from games.models import Game, GameStatus, Race, RaceStatus, Report, Seat
from games.moderation.actions import void_game

from . import complaints, replay, stakes


def _cannot_void(game: Game) -> str:
    if game.status == GameStatus.VOIDED:
        return "That result is already voided."
    return "" if game.race.is_finished else "A result can be voided once its race has finished."


VOID = ModeratorAction(
    "void",
    "Void the result",
    effect=(
        "The others move up, the game sets no record, the race's rating changes are taken back, "
        "and its reports are closed. This cannot be undone."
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
    fields = [
        "player_links",
        "status",
        "best",
        "best_time",
        "seq",
        "last_move",
        "hinted",
        "race_link",
        "rules",
        "started",
        "deal_link",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).prefetch_related("race", seats)

    def by_person(self, person: Q) -> Q:
        return Q(pk__in=Seat.objects.filter(person).values("game"))

    def relatives(self, row: Game) -> list[QuerySet[Any]]:
        cancelled = Race.objects.filter(pk=row.race_id, status=RaceStatus.CANCELLED)
        return [row.reports.all(), cancelled]

    def describe(self, row: Game) -> str:
        return display.game(row)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        game = context["original"]
        context |= {"subtitle": self.describe(game), "review": replay.review(game)}
        if history.may_view(admin_of(request), Report):
            context |= complaints.of_game(game)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description="Player")
    def players(self, game: Game) -> str:
        return display.players(game.seats.all())

    @admin.display(description="Player")
    def player_links(self, game: Game) -> str:
        return display.player_links(game.seats.select_related("user"))

    @admin.display(description="Race")
    def race_link(self, game: Game) -> str:
        return display.link(game.race)

    @admin.display(description="Deal")
    def deal_link(self, game: Game) -> str:
        return display.link(game.race.dealt)

    @admin.display(description="Variant")
    def variant(self, game: Game) -> str:
        return game.race.get_variant_display()

    @admin.display(description="Rules")
    def rules(self, game: Game) -> str:
        worry_back = "on" if game.race.worry_back else "off"
        return f"{self.variant(game)}, undo {game.race.undo}, worrying back {worry_back}"

    @admin.display(description="Best at", ordering="best_ms")
    def best_time(self, game: Game) -> str:
        return display.clock(game.best_ms)

    @admin.display(description="Last move at")
    def last_move(self, game: Game) -> str:
        return display.clock(game.ms)

    @admin.display(description="Started", ordering="race__starts_at")
    def started(self, game: Game) -> str:
        return display.moment(game.race.starts_at)
