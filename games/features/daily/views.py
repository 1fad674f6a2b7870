"""The daily deal's page and route."""

from datetime import date, timedelta
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import acting_as, visitor_context
from emperor_site.common import steady
from emperor_site.common.addresses import site_of
from emperor_site.common.api import Choice, validated
from emperor_site.common.json_data import Json
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import Invalid, Refusal, flash_refusal
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.races.api import RaceView, described
from games.races.forms import OPTIONS, chosen_variant
from games.races.namesakes import marks
from games.races.times import race_time
from games.templatetags.races import variant_name

from . import queries
from .actions import end_of, play_daily

_SQUARES = 8


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    """Today's deals, or with `?day=` an earlier day's. Posting a variant plays today's."""
    if request.method == "POST":
        return _play(request)
    today, reader = timezone.localdate(), request.user.pk
    day, variant = _chosen_day(request.GET) or today, chosen_variant(request.GET)
    if day > today:
        raise Http404
    table = queries.placings(day, variant)
    page = chosen_page(request, table)
    earlier, later = queries.days_around(day)
    context = {
        **visitor_context(request),
        "day": day,
        "day_ends": end_of(day),
        "ms_left": (end_of(day) - steady.now()) // timedelta(milliseconds=1),
        "is_today": day == today,
        "earlier": earlier,
        "later": later if later != today else None,
        "deals": _deals(request, day),
        "streak": queries.streak_of(reader, today) if reader else 0,
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": _rows(list(page), table),
        "own_place": next((p.place for p in table if reader and p.user_id == reader), None),
        "page": page,
    }
    return render(request, "daily/daily.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    """Starts the visitor's try. With `only_name`, it takes their name and starts nothing."""
    only_name = "only_name" in request.POST
    variant, name = chosen_variant(request.POST), request.POST.get("name", "").strip()
    back = request.get_full_path() if only_name else _page_of(variant)
    try:
        if only_name and not name:
            raise Invalid("Type a name first.")
        with acting_as(request, name) as user:
            if only_name:
                messages.success(request, f"In the table, you are {user.name}.")
                return redirect(back)
            race = play_daily(user, variant, _chosen_day(request.POST))
    except Refusal as refusal:
        flash_refusal(request, refusal)
        return redirect(back)
    return redirect(race.get_absolute_url() + ("?results" if race.is_over else ""))


def _page_of(variant: str) -> str:
    return reverse("daily", query={"variant": variant})


def _chosen_day(query: QueryDict) -> date | None:
    typed = query.get("day", "").strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        raise Http404 from None


def _rows(shown: list[queries.Placing], whole_table: list[queries.Placing]) -> list[Json]:
    marked = marks(whole_table)
    mark_of = {placing.seat_id: marked.get(placing.player, "") for placing in shown}
    seats = queries.seats_of(shown)
    return [queries.daily_row(seat, place, mark_of[seat.pk]) for place, seat in seats]


def _deals(request: HttpRequest, day: date) -> list[dict[str, Any]]:
    seats = queries.tries_of(request.user.pk, day) if request.user.pk else {}
    tries = {variant: queries.own_try(seat) for variant, seat in seats.items()}
    return [
        {
            "variant": variant,
            "option": option,
            "finishers": queries.finishers(day, variant),
            "own": (own := tries.get(variant)),
            "line": own and _line_to_share(day, variant, own, site_of(request) + _page_of(variant)),
        }
        for variant, option in OPTIONS["variant"].items()
    ]


def _line_to_share(day: date, variant: str, own: Json, link: str) -> str:
    """The squares only repeat the score: the foundations themselves would tell of the cards."""
    filled = own["best"] * _SQUARES // len(CARDS)
    bar = "■" * filled + "□" * (_SQUARES - filled)
    result = f"{own['best']}/{len(CARDS)} in {race_time(own['best_ms'])}"
    hints = ", with hints" if own["hinted"] else ""
    return f"Daily {variant_name(variant)} {day} {bar} {result}{hints} {link}"


class VariantSerializer(serializers.Serializer[Any]):
    variant = Choice(list(VARIANTS), default="emperor")


class DailyTry(RaceView):
    @described(body=VariantSerializer)
    def post(self, request: Request) -> Response:
        """Your one try at today's deal. The first call starts it."""
        body = validated(VariantSerializer, request.data)
        return self.answer(play_daily(self.user, **body))
