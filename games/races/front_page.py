"""The front page, and the ways to a new race."""

from collections.abc import Iterable
from typing import cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.joining import acting_as, is_member, may_play, signed_in, visitor_context
from accounts.models import User
from emperor_site.common.json_data import Json
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import Refusal, flash_refusal, show_refusal
from games.models import Race, RaceStatus
from games.solver import Level

from . import visibility
from .formats import FORMATS, SPRINT
from .forms import OPTIONS, NewRaceForm, SoloForm
from .ghosts import scripts_of, usual_undo
from .lobby import add_bot, start_race
from .race_page import race_or_404
from .reading import listed_races, summarised, summary_of
from .settings import create_race
from .state import Summary

QUICK_COUNTDOWN = 3
MOST_LISTED = 12
MOST_OF_YOURS = 5


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    yours = races_of(user) if user else []
    count = unfinished_of(user).count() if user else 0
    under_way = [RaceStatus.COUNTDOWN, RaceStatus.RUNNING]
    races = {
        "open_races": entries(listed_races().filter(status=RaceStatus.LOBBY)[:MOST_LISTED]),
        "running_races": entries(listed_races().filter(status__in=under_way)[:MOST_LISTED]),
        "your_races": yours,
        "all_unfinished": count if count > len(yours) else 0,
    }
    return render(request, "games/races/home.html", {**races, "may_play": may_play(request)})


@never_cache
@login_required
def unfinished(request: HttpRequest) -> HttpResponse:
    """Every game that the reader can go back to."""
    user = cast(User, request.user)
    page = chosen_page(request, summarised(unfinished_of(user)))
    context = {"races": entries(page, user.pk), "page": page}
    return render(request, "games/races/unfinished.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/races/rules.html", {"options": OPTIONS, "formats": FORMATS})


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here on pages that name no icon, such as the admin's."""
    return redirect(static("site/crown.svg"))


@login_required
def new_race(request: HttpRequest) -> HttpResponse:
    form = NewRaceForm(_posted(request), for_member=is_member(request))
    if form.is_valid():
        try:
            with acting_as(request, form.cleaned_data["name"]) as user:
                return redirect(create_race(user, **form.settings()))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/races/new_race.html", {"form": form, **visitor_context(request)})


def solo(request: HttpRequest) -> HttpResponse:
    """Deals a game for one at once. A visitor becomes a guest, who can come back to it."""
    if not may_play(request):
        return redirect_to_login(request.path)
    form = SoloForm(_posted(request))
    if form.is_valid():
        try:
            with acting_as(request) as user:
                return redirect(start_race(create_race(user, **form.settings()).code, user))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/races/solo.html", {"form": form})


@require_POST
def race_a_bot(request: HttpRequest) -> HttpResponse:
    """A sprint, which starts at once. Its rematch has a lobby, where other bots can be chosen."""
    try:
        with acting_as(request) as user:
            race = create_race(user, countdown=QUICK_COUNTDOWN, **SPRINT.settings)
            add_bot(race.code, user, Level.FAIR)
            return redirect(start_race(race.code, user))
    except Refusal as refusal:
        flash_refusal(request, refusal)
        return redirect("home")


@never_cache
def race_ghosts(request: HttpRequest, code: str) -> HttpResponse:
    """A challenge to race a finished race's games. It shows no card. Posting to it accepts."""
    state = race_or_404(code)
    source = state.race
    if not source.is_finished:
        return redirect(source)
    if request.method == "POST":
        scripts_of(source, usual_undo(source))  # read ahead
        try:
            with acting_as(request, request.POST.get("name", "").strip()) as user:
                clock = {"time_limit": source.time_limit, "countdown": QUICK_COUNTDOWN}
                race = create_race(user, ghosts=source.code, seats=1, **clock)
                return redirect(start_race(race.code, user))
        except Refusal as refusal:
            flash_refusal(request, refusal)
            return redirect("ghosts", source.code)

    shown = visibility.race(state)
    placed = [row for row in shown["standings"] if row["place"]]
    context = {
        **visitor_context(request),
        "race": shown,
        "ghosts": placed[:1] if source.together else placed,
        "variant": OPTIONS["variant"][source.variant].name,
        "sealed": state.is_sealed_to(request.user.pk),
    }
    return render(request, "games/ghosts/ghosts.html", context)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def races_of(user: User) -> list[Json]:
    """The races that `user` can go back to, and then their latest results."""
    races = Race.objects.filter(seating__user=user).exclude(status=RaceStatus.CANCELLED)
    races = races.order_by(F("finished_at").desc(nulls_first=True), "-id")
    return entries(summarised(races)[:MOST_OF_YOURS], user.pk)


def unfinished_of(user: User) -> QuerySet[Race]:
    return Race.objects.filter(seating__user=user, finished_at=None).order_by("-id")


def entries(races: Iterable[Race], user_id: int | None = None) -> list[Json]:
    return [_entry(summary_of(race), user_id) for race in races]


def _entry(summary: Summary, user_id: int | None) -> Json:
    race, seat = visibility.race(summary), summary.seat_of(user_id)
    return {
        **race,
        "own": next((r for r in race["standings"] if seat and r["player"] == seat.player), None),
        "began": summary.race.starts_at,
        "variant_name": OPTIONS["variant"][race["variant"]].name,
        "taken": sum(not seat.is_ghost for seat in summary.seats),
    }
