from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.admin import display, history
from games.admin.display import column, time_column
from games.admin.lists import SearchFormAdmin
from games.admin.moderating import Button, ModeratorAction
from games.features.moderation.actions import NOT_FINISHED, void_game
from games.models import Game, GameStatus, Race, RaceStatus, Report, Seat

from . import conflicts
from .evidence import game_evidence
from .report_table import reports_table
from .signs import FlagFilter, foresight_of, note_signs, signs_of
from .voiding import void_all_buttons


def _why_not_void(game: Game) -> StrOrPromise:
    if game.status == GameStatus.VOIDED:
        return _("That result is already voided.")
    return "" if game.race.is_finished else NOT_FINISHED


VOID = ModeratorAction(
    "void",
    _("Void the result"),
    effect=_(
        "The others move up and are told, the game sets no record, "
        "the race's rating changes are taken back, "
        "its ghosts are voided, and its reports are closed. This cannot be undone."
    ),
    done=_("Voided the result."),
    perform=void_game,
    why_not=_why_not_void,
    conflict=lambda game, moderator: conflicts.in_race(game.race, moderator),
)


@admin.register(Game)
class GameAdmin(SearchFormAdmin):
    moderator_actions = [VOID]
    list_display = [
        "__str__",
        "started",
        "players",
        "race_link",
        "variant",
        "status",
        "best",
        "best_time",
        "foresight",
        "signs",
    ]
    list_filter = [FlagFilter, "status", "race__variant", "race__undo"]
    day_field = "race__starts_at"
    fields = [
        "player_links",
        "status",
        "best",
        "best_time",
        "seq",
        "last_move",
        "restarts",
        "hinted",
        "race",
        "rules",
        "started",
        "deal_link",
    ]

    players = column(Game, _("Player"), lambda game: display.players(game.seats.all()))
    player_links = column(Game, _("Player"), lambda game: display.player_links(game.seats.all()))
    race_link = column(Game, _("Race"), lambda game: display.link(game.race))
    deal_link = column(Game, _("Deal"), lambda game: display.link(game.race.dealt))
    variant = column(Game, _("Variant"), lambda game: game.race.get_variant_display())
    best_time = column(Game, _("Best at"), lambda game: display.clock(game.best_ms), "best_ms")
    last_move = column(Game, _("Last move at"), lambda game: display.clock(game.ms))
    started = time_column(_("Started"), "race__starts_at")
    foresight = column(Game, _("Foresight"), foresight_of)
    signs = column(Game, _("Signs"), signs_of)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        return super().get_queryset(request).prefetch_related("race", seats)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        note_signs(list(changelist.result_list))
        return changelist

    def by_person(self, person: Q) -> Q:
        return Q(pk__in=Seat.objects.filter(person).values("game"))

    def related_rows(self, row: Game) -> list[QuerySet[Any]]:
        cancelled = Race.objects.filter(pk=row.race_id, status=RaceStatus.CANCELLED)
        replayed = Game.objects.filter(seats__ghosts__game=row)  # voiding it voids its ghosts
        return [row.reports.all(), cancelled, replayed]

    def describe(self, row: Game) -> str:
        return display.game(row)

    def buttons(self, row: Game) -> list[Button]:
        return [*super().buttons(row), *void_all_buttons(row)]

    def page_context(self, request: HttpRequest, row: Game) -> dict[str, Any]:
        reports = reports_table(row.reports.all()) if history.may_view(request, Report) else {}
        return {"race": row.race, **game_evidence(row), **reports}

    @admin.display(description=_("Rules"))
    def rules(self, game: Game) -> str:
        race = game.race
        rules = [
            race.get_variant_display(),
            _("undo %(setting)s") % {"setting": race.undo},
            _("worrying back on") if race.worry_back else _("worrying back off"),
            _("target %(cards)d") % {"cards": race.target},
            _("starting over on") if race.restarts else _("starting over off"),
        ]
        return ", ".join(map(str, rules))
