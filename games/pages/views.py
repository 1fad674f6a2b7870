"""The front page, and the ways to a new race."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from emperor_site.common.refusals import Refusal, show_refusal
from games import actions
from games.solver import Level
from games.state import summarised

from . import listing
from .choices import chosen_page
from .forms import NewRaceForm, SoloForm
from .visitors import acting_as, is_member, is_nameless, may_play, signed_in
from .words import OPTIONS

QUICK_COUNTDOWN = 3


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    yours = listing.races_of(user) if user else []
    count = listing.unfinished_of(user).count() if user else 0
    races = {
        "open_races": listing.open_races(),
        "running_races": listing.running_races(),
        "your_races": yours,
        "all_unfinished": count if count > len(yours) else 0,
    }
    return render(request, "games/home.html", {**races, "may_play": may_play(request)})


@never_cache
@login_required
def unfinished(request: HttpRequest) -> HttpResponse:
    """Every game that the reader can go back to."""
    user = cast(User, request.user)
    page = chosen_page(request, summarised(listing.unfinished_of(user)))
    context = {"races": listing.entries(page, user.pk), "page": page}
    return render(request, "games/unfinished.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", {"options": OPTIONS})


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here on pages that name no icon, such as the admin's."""
    return redirect(static("site/crown.svg"))


@login_required
def new_race(request: HttpRequest) -> HttpResponse:
    form = NewRaceForm(_posted(request), for_member=is_member(request))
    if form.is_valid():
        try:
            with acting_as(request, form.cleaned_data["name"]) as user:
                return redirect(actions.create_race(user, **form.settings()))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/new_race.html", {"form": form, "nameless": is_nameless(request)})


def solo(request: HttpRequest) -> HttpResponse:
    """Deals a game for one at once. A visitor becomes a guest, who can come back to it."""
    if not may_play(request):
        return redirect_to_login(request.path)
    form = SoloForm(_posted(request))
    if form.is_valid():
        try:
            with acting_as(request) as user:
                game = actions.create_race(user, **form.settings())
                return redirect(actions.start_race(game.code, user))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/solo.html", {"form": form})


@require_POST
def race_a_bot(request: HttpRequest) -> HttpResponse:
    """Starts at once. Its rematch has a lobby, where other bots can be chosen."""
    try:
        with acting_as(request) as user:
            race = actions.create_race(user, winnable=True, countdown=QUICK_COUNTDOWN)
            actions.add_bot(race.code, user, Level.FAIR)
            return redirect(actions.start_race(race.code, user))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("home")


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None
