from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import acting_as, visitor_context
from emperor_site.common import steady
from emperor_site.common.addresses import site_of
from emperor_site.common.api import Choice, validated
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import flashing_refusals
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.models import Game
from games.races.api import RaceView, described
from games.races.forms import OPTIONS, chosen_variant
from games.races.namesakes import marks
from games.races.times import race_time
from games.templatetags.races import variant_name

from . import queries
from .actions import end_of, play_daily

_SQUARES = 8  # in the bar of a result to share


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    """Today's deals, or with `?day=` an earlier day's. Posting a variant plays today's."""
    if request.method == "POST":
        return _save_name(request) if "only_name" in request.POST else _play(request)
    today, reader = timezone.localdate(), request.user.pk
    day, variant = _chosen_day(request.GET) or today, chosen_variant(request.GET)
    if day > today:
        raise Http404
    table = queries.table_of(day, variant)
    page, marked = chosen_page(request, table), marks(table)
    context = {
        **visitor_context(request),
        **queries.days_around(day),
        "today": today,
        "day": day,
        "day_ends": end_of(day),
        "ms_left": (end_of(day) - steady.now()) // timedelta(milliseconds=1),
        "is_today": day == today,
        "deals": _deals(request, day),
        "streak": queries.streak_of(reader, today) if reader else 0,
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": [_show_row(row, marked) for row in page],
        "own_place": next((row.place for row in table if reader and row.user_id == reader), None),
        "page": page,
    }
    return render(request, "daily/daily.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    variant, name = chosen_variant(request.POST), request.POST.get("name", "").strip()
    with flashing_refusals(request), acting_as(request, name) as user:
        race = play_daily(user, variant, _chosen_day(request.POST))
        return redirect(race.get_absolute_url() + ("?results" if race.is_over else ""))
    return redirect(_url_of(variant))


def _save_name(request: HttpRequest) -> HttpResponse:
    if name := request.POST.get("name", "").strip():
        with flashing_refusals(request), acting_as(request, name) as user:
            messages.success(request, _("In the table, you are %(name)s.") % {"name": user.name})
    else:
        messages.error(request, _("Type a name first."))
    return redirect(request.get_full_path())


def _url_of(variant: str) -> str:
    return reverse("daily", query={"variant": variant})


def _chosen_day(query: QueryDict) -> date | None:
    typed = query.get("day", "").strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Http404 from None


def _show_row(row: queries.Row, marked: dict[str, str]) -> dict[str, Any]:
    return row._asdict() | {
        "player": row.player if row.has_profile else None,
        "mark": marked.get(row.player),
    }


def _deals(request: HttpRequest, day: date) -> list[dict[str, Any]]:
    tries = queries.tries_of(request.user.pk, day) if request.user.pk else {}
    sizes = queries.table_sizes(day)
    return [
        {
            "variant": variant,
            "option": option,
            "finishers": sizes.get(variant, 0),
            "own": (own := tries.get(variant)),
            "line": own and own.game and _line_to_share(request, day, variant, own.game),
        }
        for variant, option in OPTIONS["variant"].items()
    ]


def _line_to_share(request: HttpRequest, day: date, variant: str, game: Game) -> str:
    """Its bar shows only the score. A bar for each foundation would give cards away."""
    if game.hinted:
        line = _("Daily %(variant)s %(day)s %(bar)s %(score)s in %(time)s, with hints %(link)s")
    else:
        line = _("Daily %(variant)s %(day)s %(bar)s %(score)s in %(time)s %(link)s")
    return line % {
        "variant": variant_name(variant),
        "day": day,
        "bar": ("■" * (game.best * _SQUARES // len(CARDS))).ljust(_SQUARES, "□"),
        "score": f"{game.best}/{len(CARDS)}",
        "time": race_time(game.best_ms),
        "link": site_of(request) + _url_of(variant),
    }


class VariantSerializer(serializers.Serializer[Any]):
    variant = Choice(list(VARIANTS), default="emperor")


class DailyTry(RaceView):
    @described(body=VariantSerializer)
    def post(self, request: Request) -> Response:
        """Your one try at today's deal. The first call starts it."""
        return self.answer(play_daily(self.user, **validated(VariantSerializer, request.data)))
