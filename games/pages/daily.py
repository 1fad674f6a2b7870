"""The daily deal's page."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from emperor_site.addresses import site_of
from emperor_site.refusals import Refusal
from games import actions, state, visibility
from games.engine import VARIANTS
from games.engine.cards import CARDS
from games.templatetags.results import race_time, variant_name

from .choices import chosen_page, chosen_variant
from .visitors import acting_as
from .words import OPTIONS

_SQUARES = 8


@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    """Today's deals, or with `?day=` an earlier day's. Posting a variant plays today's."""
    if request.method == "POST":
        return _play(request)
    today, reader = timezone.localdate(), request.user.pk
    day, variant = _chosen_day(request, today), chosen_variant(request.GET)
    placings = state.placings(day, variant)
    page = chosen_page(request, placings)
    earlier, later = state.days_around(day)
    context = {
        "day": day,
        "is_today": day == today,
        "earlier": earlier,
        "later": later if later != today else None,
        "deals": _deals(request, day),
        "streak": state.streak_of(reader, today) if reader else 0,
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": [visibility.daily_row(seat, place) for place, seat in state.seats_of(list(page))],
        "own_place": next((p.place for p in placings if reader and p.user_id == reader), None),
        "page": page,
    }
    return render(request, "games/players/daily.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    variant = chosen_variant(request.POST)
    try:
        with acting_as(request) as user:
            race = actions.play_daily(user, variant)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("daily")
    return redirect(race.get_absolute_url() + ("?results" if race.is_over else ""))


def _chosen_day(request: HttpRequest, today: date) -> date:
    typed = request.GET.get("day", "").strip()
    try:
        day = date.fromisoformat(typed) if typed else today
    except ValueError:
        raise Http404 from None
    if day > today:
        raise Http404
    return day


def _deals(request: HttpRequest, day: date) -> list[dict[str, Any]]:
    seats = state.tries_of(request.user.pk, day) if request.user.pk else {}
    tries = {variant: visibility.own_try(seat) for variant, seat in seats.items()}
    link = site_of(request) + request.path
    return [
        {
            "variant": variant,
            "option": option,
            "finishers": state.finishers(day, variant),
            "own": (own := tries.get(variant)),
            "line": own and _line_to_share(day, variant, own, link),
        }
        for variant, option in OPTIONS["variant"].items()
    ]


def _line_to_share(day: date, variant: str, own: visibility.Json, link: str) -> str:
    """The squares only repeat the score: the foundations themselves would tell of the cards."""
    filled = own["best"] * _SQUARES // len(CARDS)
    bar = "■" * filled + "□" * (_SQUARES - filled)
    result = f"{own['best']}/{len(CARDS)} in {race_time(own['best_ms'])}"
    hints = ", with hints" if own["hinted"] else ""
    return f"Daily {variant_name(variant)} {day} {bar} {result}{hints} {link}"
