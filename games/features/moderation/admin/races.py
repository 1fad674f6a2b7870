from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import User
from emperor_site.common import steady
from games.admin import display
from games.admin.display import column
from games.admin.lists import FindingAdmin
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import cancel_race
from games.models import Race, Report, Seat
from games.races import visibility
from games.races.reading import summary_of

from . import stakes

CANCEL = ModeratorAction(
    "cancel",
    "Cancel the race",
    effect="It ends at once for everyone, with no places and no record. This cannot be undone.",
    done="Cancelled the race.",
    perform=lambda race: cancel_race(race.code),
    objection=lambda race: "That race is over." if race.is_over else "",
    stake=stakes.in_race,
)


class AgeFilter(admin.SimpleListFilter):
    """In place of a date hierarchy, which reads every row to draw itself."""

    title = "age"
    parameter_name = "days"
    _AGES = {"1": "Last 24 hours", "7": "Last 7 days", "30": "Last 30 days"}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self._AGES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Race]) -> QuerySet[Race]:
        if (days := self.value()) is None:
            return queryset
        if days not in self._AGES:
            raise IncorrectLookupParameters
        return queryset.filter(created_at__gte=steady.now() - timedelta(days=int(days)))


class UserFilter(admin.SimpleListFilter):
    """One user's races. Their page links here, since there are too many users to offer."""

    title = "player"
    parameter_name = "user"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        if (pk := self.value()) is None:
            return []
        try:
            self.user = User.objects.get(pk=pk)
        except (User.DoesNotExist, ValueError) as error:
            raise IncorrectLookupParameters from error
        return [(pk, self.user.name)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Race]) -> QuerySet[Race]:
        return queryset.filter(seating__user=self.user)


@admin.register(Race)
class RaceAdmin(FindingAdmin):
    moderator_actions = [CANCEL]
    change_form_template = "admin/games/race/change_form.html"
    list_display = ["code", "created", "status", "variant", "players", "public_seed"]
    list_filter = [
        *(UserFilter, "status", "variant", AgeFilter),
        *("undo", "restarts", "listed", "seed_chosen"),
    ]
    race_field, day_field = "pk", "created_at"
    view_on_site = False  # `race_page` leads there without a redirect
    fieldsets = [
        (None, {"fields": ["status", "owner", "host", "race_page"]}),
        ("Deal", {"fields": ["deal", "daily", "public_seed", "seed_chosen", "public_commitment"]}),
        ("Settings", {"fields": Race.SETTINGS}),
        ("Times", {"fields": ["created_at", "starts_at", "ends_at", "finished_at"]}),
    ]

    created = column(
        Race, "Created", lambda race: display.day_and_time(race.created_at), "created_at"
    )
    race_page = column(
        Race, "Page", lambda race: format_html('<a href="{0}">{0}</a>', race.get_absolute_url())
    )
    players = column(Race, "Players", lambda race: display.players(race.seating.all()))
    public_seed = column(Race, "Seed", lambda race: _of_the_deal(race, "seed"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        seats = Prefetch("seating", Seat.objects.select_related("user", "game", "rating_change"))
        # Deals are not joined, so that a sort or a search does not carry their cards along.
        return super().get_queryset(request).prefetch_related("deal", "daily", seats)

    def relatives(self, row: Race) -> list[QuerySet[Any]]:
        return [row.games.all(), Report.objects.filter(game__race=row)]

    def describe(self, row: Race) -> str:
        return f"{row}: {self.players(row)}"

    def add_to_page(self, context: dict[str, Any], row: Race, request: HttpRequest) -> None:
        summary = summary_of(row)
        seats = {seat.player: seat for seat in summary.seats}
        context["standings"] = [
            row | {"seat": seats[row["player"]], "best_time": display.clock(row["best_ms"])}
            for row in visibility.standings(summary)
        ]

    @admin.display(description="Commitment")
    def public_commitment(self, race: Race) -> str:
        # Equal commitments mean equal seeds, so it would match this race to a finished one.
        return _of_the_deal(race, "commitment")


def _of_the_deal(race: Race, field: str) -> str:
    if race.deal is None:
        return "No deal"
    return display.secret(getattr(race.deal, field), public=visibility.deal_is_public(race))
