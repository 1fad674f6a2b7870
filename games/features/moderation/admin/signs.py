"""What the lists of games and reports show of the evidence, so that few pages need opening."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.features.fair_play.circumstances import Kind, Weight, kinds_of
from games.models import Game, Report, Seat

from .evidence import assessment_of, is_too_fast
from .verdict_words import deviations

_FLAGS = Report.objects.exclude(source=Report.Source.PLAYER)


class FlagFilter(admin.SimpleListFilter):
    """A flag is on one game, and stands for its player's others too."""

    title = _("flags and reports")
    parameter_name = "flagged"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("game", _("Flagged")),
            ("player", _("Its player has an open flag")),
            ("reported", _("Reported by a player")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        flagged_players = _FLAGS.filter(closed_at=None).values("game__seats__user")
        rows: dict[str, QuerySet[Any]] = {
            "game": _FLAGS,
            "player": Seat.objects.filter(user__in=flagged_players),
            "reported": Report.objects.filter(source=Report.Source.PLAYER),
        }
        if (choice := self.value()) is None:
            return queryset
        if choice not in rows:
            raise IncorrectLookupParameters
        return queryset.filter(pk__in=rows[choice].values("game"))


def note_signs(games: Sequence[Game]) -> None:
    """For one page of a list, in a fixed number of queries. Then `signs_of` has them."""
    prefetch_related_objects(games, "assessment")
    kinds = kinds_of(games)
    seats = [seat for game in games for seat in game.seats.all()]
    players = {seat.user_id for seat in seats if seat.user_id}
    open_flags = _FLAGS.filter(closed_at=None, game__seats__user__in=players)
    flagged = set(open_flags.values_list("game__seats__user", flat=True))
    for game in games:
        seat = game.seats.all()[0]
        signs = [kind.label for kind, weight in kinds[game.pk].items() if _stands_out(kind, weight)]
        if is_too_fast(game, seat.program):
            signs.append(_("Too fast"))
        if seat.user_id in flagged:
            signs.append(_("Player flagged"))
        vars(game)["signs"] = signs[::-1]


def _stands_out(kind: Kind, weight: Weight) -> bool:
    """A scout runs ahead of its victims too."""
    return weight >= (Weight.STRONG if kind == Kind.SCOUT else Weight.WORTH_A_LOOK)


def signs_of(game: Game | None) -> str:
    signs = vars(game)["signs"] if game else []
    return format_html_join(" ", '<span class="sign">{}</span>', ([sign] for sign in signs))


def foresight_of(game: Game) -> str | None:
    assessment = assessment_of(game)
    return deviations(assessment.foresight) if assessment else None
