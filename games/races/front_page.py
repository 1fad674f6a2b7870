"""The front page, and the ways to a new race."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.joining import acting_as, is_member, may_play, signed_in, visitor_context
from emperor_site.common.http import posted
from emperor_site.common.json_data import Json
from emperor_site.common.paging import chosen_page
from emperor_site.common.refusals import Refusal, flashing_refusals, show_refusal
from games.models import Race, RaceStatus
from games.models.race import OpenTo
from games.solver import Level

from . import visibility
from .formats import FORMATS, GENTLE, SPRINT
from .forms import OPTIONS, RaceForm, SoloForm
from .ghosts import scripts_of, usual_undo
from .lobby import add_bot, start_race
from .race_page import race_or_404
from .reading import listed_races, summarised, summary_of
from .settings import create_race
from .solo import play_solo

QUICK_COUNTDOWN = 3
MOST_LISTED = 12
MOST_OF_YOURS = 5


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    under_way = [RaceStatus.COUNTDOWN, RaceStatus.RUNNING]
    user = signed_in(request)
    lobbies = listed_races().filter(
        status=RaceStatus.LOBBY, open_to__in=[OpenTo.ANYONE, OpenTo.those_like(user)]
    )
    running = listed_races().filter(status__in=under_way).alias(last=Q(open_to=OpenTo.PROGRAMS))
    context: Json = {
        "open_races": _entries(lobbies[:MOST_LISTED]),
        "running_races": _entries(running.order_by("last", "-id")[:MOST_LISTED]),
        "may_play": may_play(request),
        "first_line": GENTLE["target"],
    }
    if user:
        own = Race.objects.filter(seating__user=user).exclude(status=RaceStatus.CANCELLED)
        unfinished_first = own.order_by(F("finished_at").desc(nulls_first=True), "-id")
        context["your_races"] = _entries(summarised(unfinished_first)[:MOST_OF_YOURS], user.pk)
        context |= own.aggregate(
            unfinished=Count("pk", filter=Q(finished_at=None)), finished=Count("finished_at")
        )
    return render(request, "games/races/home.html", context)


@never_cache
@login_required
def unfinished(request: HttpRequest) -> HttpResponse:
    """Every game that the reader can go back to."""
    races = Race.objects.filter(seating__user=request.user.pk, finished_at=None).order_by("-id")
    page = chosen_page(request, summarised(races))
    context = {"races": _entries(page, request.user.pk), "page": page}
    return render(request, "games/races/unfinished.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    context = {"options": OPTIONS, "formats": FORMATS, "first_line": GENTLE["target"]}
    return render(request, "games/races/rules.html", context)


@login_required
def new_race(request: HttpRequest) -> HttpResponse:
    form = RaceForm(posted(request), for_member=is_member(request))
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
    form = SoloForm(posted(request))
    if form.is_valid():
        try:
            with acting_as(request) as user:
                return redirect(play_solo(user, **form.settings()))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/races/solo.html", {"form": form})


@require_POST
def race_a_bot(request: HttpRequest) -> HttpResponse:
    """A sprint, which starts at once. Its rematch has a lobby, where other bots can be chosen."""
    with flashing_refusals(request), acting_as(request) as user:
        race = create_race(user, countdown=QUICK_COUNTDOWN, **SPRINT.settings)
        add_bot(race.code, user, Level.FAIR)
        return redirect(start_race(race.code, user))
    return redirect("home")


@never_cache
def race_ghosts(request: HttpRequest, code: str) -> HttpResponse:
    """A challenge to race a finished race's games. It shows no card. Posting to it accepts."""
    state = race_or_404(code)
    source = state.race
    if not source.is_finished:
        return redirect(source)
    if request.method == "POST":
        scripts_of(source, usual_undo(source))  # fills the cache, outside the transaction
        name = request.POST.get("name", "").strip()
        with flashing_refusals(request), acting_as(request, name) as user:
            clock = {"time_limit": source.time_limit, "countdown": QUICK_COUNTDOWN}
            race = create_race(user, ghosts=source.code, seats=1, **clock)
            return redirect(start_race(race.code, user))
        return redirect("ghosts", source.code)

    shown = visibility.race(state)
    placed = [row for row in shown["standings"] if row["place"]]
    context = {
        **visitor_context(request),
        "race": shown,
        "ghosts": placed[:1] if source.together else placed,
        "sealed": state.is_sealed_to(request.user.pk),
    }
    return render(request, "games/ghosts/ghosts.html", context)


def _entries(races: Iterable[Race], user_id: int | None = None) -> list[Json]:
    """For race_list.html."""
    entries = []
    for summary in map(summary_of, races):
        race, seat = visibility.race(summary), summary.seat_of(user_id)
        own = (row for row in race["standings"] if seat and row["player"] == seat.player)
        began, taken = summary.race.starts_at, summary.seats_taken
        entries.append(race | {"own": next(own, None), "began": began, "taken": taken})
    return entries
