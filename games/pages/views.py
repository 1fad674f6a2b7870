import secrets
from typing import cast

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.actions import admit_guest
from accounts.forms import GuestForm
from accounts.models import User
from emperor_site.addresses import site_of
from emperor_site.refusals import Refusal
from games import actions, visibility
from games.state import NoSuchRace

from . import listing
from .forms import RaceForm, SoloForm, show_refusal
from .words import OPTIONS


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user = _signed_in(request)
    races = {
        "open_races": listing.open_races(),
        "running_races": listing.running_races(),
        "your_races": listing.races_of(user) if user else [],
    }
    return render(request, "games/home.html", races)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules.html", {"options": OPTIONS})


def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask here on pages that name no icon, such as the admin's."""
    return redirect(static("site/crown.svg"))


@login_required
def new_race(request: HttpRequest) -> HttpResponse:
    form = RaceForm(_posted(request))
    if form.is_valid():
        try:
            return redirect(actions.create_race(cast(User, request.user), **form.settings()))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return render(request, "games/new_race.html", {"form": form})


def solo(request: HttpRequest) -> HttpResponse:
    """Deals a game for one at once. A visitor becomes a guest, who can come back to it."""
    form = SoloForm(_posted(request))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = _signed_in(request) or admit_guest(f"Guest {secrets.randbelow(900) + 100}")
                game = actions.create_race(user, **form.settings())
                actions.start_race(game.code, user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            _sign_in(request, user)
            return redirect(game)
    return render(request, "games/solo.html", {"form": form})


@never_cache
@ensure_csrf_cookie
def race(request: HttpRequest, code: str) -> HttpResponse:
    """The race in every state. Posting a name to it seats a visitor as a guest."""
    try:
        state = actions.current_race(code)
    except NoSuchRace:
        raise Http404 from None

    form = GuestForm(_posted(request))
    if form.is_valid():
        try:
            with transaction.atomic():
                user = _signed_in(request) or admit_guest(form.cleaned_data["name"])
                actions.join_race(code, user)
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            _sign_in(request, user)
            return redirect(state.race)

    # What the socket will send first, so that the page need not wait for it.
    snapshot = visibility.snapshot(state, state.seat_of(request.user.pk), site_of(request))
    context = {
        "snapshot": snapshot,
        "race": snapshot["race"],
        "variant": OPTIONS["variant"][snapshot["race"]["variant"]],
        "options": OPTIONS,
        "form": form,
    }
    return render(request, "games/race.html", context)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def _sign_in(request: HttpRequest, user: User) -> None:
    if not request.user.is_authenticated:
        login(request, user)
