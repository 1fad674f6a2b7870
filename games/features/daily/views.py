from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.joining import acting_as, visitor_context
from emperor_site.common import steady
from emperor_site.common.bidi import fill
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import NotFound, flashing_refusals
from games.engine import VARIANTS
from games.models import Daily
from games.races.emblems import emblem_of
from games.races.forms import OPTIONS, chosen_variant
from games.races.namesakes import marks

from . import months, queries
from .actions import play_daily, practise_daily
from .days import end_of, first_day
from .queries import MAIN_VARIANT, DailyDeal
from .sharing import line_to_share

SPRINT, FULL = Daily.Format.SPRINT, Daily.Format.FULL
View = Callable[[HttpRequest], HttpResponse]


def _explaining_not_found(view: View) -> View:
    """The site's own 404 page would not say what is wrong with a day or a month."""

    @wraps(view)
    def explaining(request: HttpRequest) -> HttpResponse:
        try:
            return view(request)
        except NotFound as refusal:
            return render(request, "daily/not_found.html", {"reason": refusal}, status=404)

    return explaining


@never_cache
@_explaining_not_found
def daily(request: HttpRequest) -> HttpResponse:
    """Today's deals, or with `?day=` an earlier day's. Posting a variant plays today's."""
    if request.method == "POST":
        return _save_name(request) if "only_name" in request.POST else _play(request)
    today, reader = Daily.today(), request.user.pk
    day = _chosen_day(request.GET) or today
    if day > today:
        raise NotFound(_("That day has not come yet."))
    deals = queries.deals_of(day, reader)
    chosen = _chosen_deal(request.GET, deals)
    sprint = chosen.daily if chosen.daily.is_sprint else deals[MAIN_VARIANT, SPRINT].daily
    table = queries.table_of(chosen.daily)
    page, marked = chosen_page(request, table), marks(table)
    context = {
        **visitor_context(request),
        **queries.days_around(day),
        "today": today,
        "day": day,
        "day_ends": end_of(day),
        "ms_left": (end_of(day) - steady.now()) // timedelta(milliseconds=1),
        "is_today": day == today,
        "may_practise": today > day >= first_day(),
        "sprint": _show_deal(request, deals[sprint.variant, SPRINT]),
        "other_sprints": [deals[key, SPRINT].daily for key in VARIANTS if key != sprint.variant],
        "full_games": [_show_deal(request, deals[key, FULL]) for key in VARIANTS],
        "streak": queries.streak_of(reader, today),
        "variants": list(VARIANTS),
        "formats": Daily.Format.choices,
        "chosen": chosen.daily,
        "rows": [_show_row(row, marked) for row in page],
        "own_place": next((row.place for row in table if reader and row.user_id == reader), None),
        "page": page,
    }
    return render(request, "daily/daily.html", context)


@require_POST
@_explaining_not_found
def practise(request: HttpRequest) -> HttpResponse:
    variant, format_name = chosen_variant(request.POST), _chosen_format(request.POST)
    day = _chosen_day(request.POST) or Daily.today()
    with flashing_refusals(request), acting_as(request) as user:
        return redirect(practise_daily(user, variant, format_name, day))
    return redirect(Daily(variant=variant, format=format_name, day=min(day, Daily.today())))


@never_cache
@require_safe
@_explaining_not_found
def calendar(request: HttpRequest) -> HttpResponse:
    """The days of a month, and which of them the reader has played and won."""
    today, first = Daily.today(), first_day()
    month = months.chosen_month(request.GET.get("month", ""), first, today)
    played = queries.days_played(request.user.pk)
    context = {
        **months.month_of(month, played, first, today),
        "today": today,
        "streak": queries.streak_in(played, today),
    }
    return render(request, "daily/calendar.html", context)


def _play(request: HttpRequest) -> HttpResponse:
    variant, format_name = chosen_variant(request.POST), _chosen_format(request.POST)
    day, name = _chosen_day(request.POST), request.POST.get("name", "").strip()
    with flashing_refusals(request), acting_as(request, name) as user:
        race = play_daily(user, variant, format_name, day)
        return redirect(race.get_absolute_url() + ("?results" if race.is_over else ""))
    return redirect(Daily(variant=variant, format=format_name, day=Daily.today()))


def _save_name(request: HttpRequest) -> HttpResponse:
    if name := request.POST.get("name", "").strip():
        with flashing_refusals(request), acting_as(request, name) as user:
            messages.success(request, fill(_("In the table, you are %(name)s."), name=user.name))
    else:
        messages.error(request, _("Type a name first."))
    return redirect(request.get_full_path())


def _chosen_day(query: QueryDict) -> date | None:
    typed = query.get("day", "").strip()
    try:
        return date.fromisoformat(typed) if typed else None
    except ValueError:
        text = _("That is not a date. Write it like %(example)s.")
        raise NotFound(text, example=Daily.today().isoformat()) from None


def _chosen_format(query: QueryDict) -> str:
    format_name = query.get("format", "").strip().lower() or FULL
    if format_name not in Daily.Format:
        raise NotFound(_("A daily deal is a sprint or a full game."))
    return format_name


def _chosen_deal(query: QueryDict, deals: dict[tuple[str, str], DailyDeal]) -> DailyDeal:
    """Whose table to show. Unless the link says, one that the reader played, or else others did."""
    if query.get("variant") or query.get("format"):
        return deals[chosen_variant(query), _chosen_format(query)]
    likely = (deal for deal in deals.values() if deal.own or deal.daily.variant == MAIN_VARIANT)
    return max(likely, key=lambda deal: (bool(deal.own), bool(deal.finishers)))


def _show_row(row: queries.Row, marked: dict[str, str]) -> dict[str, Any]:
    return row._asdict() | {
        **emblem_of(row),
        "player": row.player if row.has_profile else None,
        "mark": marked.get(row.player),
    }


def _show_deal(request: HttpRequest, deal: DailyDeal) -> dict[str, Any]:
    return deal._asdict() | {
        "is_programs": deal.is_programs,
        "option": OPTIONS["variant"][deal.daily.variant],
        "line": deal.result and line_to_share(request, deal.daily, deal.result),
    }
