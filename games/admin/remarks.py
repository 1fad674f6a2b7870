"""The chat of all races."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games import actions
from games.models import Race, Remark

from . import display, search
from .base import ReadOnlyAdmin
from .measures import Measure

REMOVE = Measure(
    "remove",
    "Remove",
    effect="The remark is deleted, and disappears from everyone's chat.",
    done="Removed a remark.",
    take=actions.remove_remark,
    needs_reason=False,
    logged_on=lambda remark: remark.race,
    back_to_list=True,
)


class RemarkAdmin(ReadOnlyAdmin):
    measures = [REMOVE]
    list_display = ["text", "speaker", "race_link", "created_at"]
    list_select_related = ["race", "user"]
    fields = ["text", "speaker", "race_link", "aside", "created_at"]
    search_help_text = (
        "Words, a player, a name or a race's code. "
        "Left out for now: today's daily deal, and spectators of a race that you are in."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Remark]:
        """Without what may name cards that this admin has yet to turn, so no search finds it."""
        own = Race.objects.filter(seating__user=request.user.pk, finished_at=None)
        remarks = super().get_queryset(request).exclude(aside=True, race__in=own)
        return remarks.exclude(race__daily__sealed_until__gt=timezone.now())

    def matching(self, term: str) -> Q:
        in_race = Q(race__code=Race.tidy_code(term))
        return in_race | search.containing(term, "text", "player", "name")

    def describe(self, row: Remark) -> str:
        return f"{row.name}: {row.text}"

    @admin.display(description="By")
    def speaker(self, remark: Remark) -> str:
        return display.player_links([remark])

    @admin.display(description="Race")
    def race_link(self, remark: Remark) -> str:
        return display.link(remark.race)
