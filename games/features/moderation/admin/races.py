from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.bidi import fill
from games.admin import display
from games.admin.display import column, time_column
from games.admin.lists import SearchFormAdmin
from games.admin.moderating import ModeratorAction
from games.features.moderation.actions import cancel_race
from games.models import Race, Report, Round, Score, Seat
from games.races import visibility
from games.races.reading import summary_of

from . import conflicts

CANCEL = ModeratorAction(
    "cancel",
    _("Cancel the race"),
    effect=_("It ends at once for everyone, with no places and no record. This cannot be undone."),
    done=_("Cancelled the race."),
    perform=lambda race: cancel_race(race.code),
    why_not=lambda race: _("That race is over.") if race.is_over else "",
    conflict=conflicts.in_race,
)


class AgeFilter(admin.SimpleListFilter):
    """In place of a date hierarchy, which reads every row to draw itself."""

    title = _("age")
    parameter_name = "days"
    _AGES = {"1": _("Last 24 hours"), "7": _("Last 7 days"), "30": _("Last 30 days")}

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(self._AGES.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Race]) -> QuerySet[Race]:
        if (days := self.value()) is None:
            return queryset
        if days not in self._AGES:
            raise IncorrectLookupParameters
        return queryset.filter(created_at__gte=steady.now() - timedelta(days=int(days)))


class UserFilter(admin.SimpleListFilter):
    """One user's races. Their page links here, since there are too many users to offer."""

    title = _("player")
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
class RaceAdmin(SearchFormAdmin):
    moderator_actions = [CANCEL]
    list_display = ["code", "created", "status", "variant", "players", "public_seed"]
    list_filter = [
        *(UserFilter, "status", "variant", AgeFilter),
        *("undo", "restarts", "listed", "seed_chosen"),
    ]
    race_field = "pk"
    fieldsets = [
        (None, {"fields": ["status", "owner", "host"]}),
        (
            _("Deal"),
            {"fields": ["deal", "daily", "public_seed", "seed_chosen", "public_commitment"]},
        ),
        (_("Settings"), {"fields": Race.SETTINGS}),
        (_("Times"), {"fields": ["created_at", "starts_at", "ends_at", "finished_at"]}),
    ]

    created = time_column(_("Created"), "created_at")
    players = column(Race, _("Players"), lambda race: display.players(race.seating.all()))
    public_seed = column(Race, _("Seed"), lambda race: _once_public(race, "seed"))
    # Equal commitments mean equal seeds, so it would match this race to a finished one.
    public_commitment = column(Race, _("Commitment"), lambda race: _once_public(race, "commitment"))

    def view_on_site(self, race: Race) -> str:
        return race.get_absolute_url()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        seats = Prefetch("seating", Seat.objects.select_related("user", "game", "rating_change"))
        # Deals are not joined, so that a sort or a search does not carry their cards along.
        return super().get_queryset(request).prefetch_related("deal", "daily", "round", seats)

    def note(self, row: Race) -> str:
        return _in_event(row, row.round) if row.round else ""

    def related_rows(self, row: Race) -> list[QuerySet[Any]]:
        return [row.games.all(), Report.objects.filter(game__race=row)]

    def describe(self, row: Race) -> str:
        return f"{row}: {self.players(row)}"

    def page_context(self, request: HttpRequest, row: Race) -> dict[str, Any]:
        summary = summary_of(row)
        seats = {seat.player: seat for seat in summary.seats}
        standings = [
            line | {"seat": seats[line["player"]], "best_time": display.clock(line["best_ms"])}
            for line in visibility.standings(summary)
        ]
        if row.is_heat:
            scores = Score.objects.filter(seat__race=row).values_list("seat__player", "place")
            in_round: dict[object, int | None] = dict(scores)
            standings = [line | {"round_place": in_round.get(line["player"])} for line in standings]
        return {"standings": standings}


def _in_event(race: Race, played: Round) -> str:
    values: dict[str, object] = {"event": played.event.name, "round": display.round_name(played)}
    if not race.is_heat:
        return display.link(played.event, fill(_("%(event)s: %(round)s"), **values))
    values |= {"heat": played.races.filter(pk__lte=race.pk).count(), "heats": played.heats}
    return display.link(
        played.event, fill(_("%(event)s: %(round)s, heat %(heat)d of %(heats)d"), **values)
    )


def _once_public(race: Race, field: str) -> object:
    if race.deal is None:
        return _("No deal")
    return display.secret(getattr(race.deal, field), public=visibility.deal_is_public(race))
