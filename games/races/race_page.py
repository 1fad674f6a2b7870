"""A race's link. It serves a whole chain of rematches, by leading on to the newest race."""

import io

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.clients import Client
from accounts.joining import acting_as, is_member, may_play, signed_in
from emperor_site.common.addresses import site_of
from emperor_site.common.refusals import Invalid, NoSuchRace, flashing_refusals
from games.models import RaceStatus, Seat

from . import visibility
from .accesses import announce_if_running
from .forms import RaceForm
from .live_page import live_context
from .participants import newest_known_to
from .reading import current_race, with_more_boards
from .rematches import join_or_queue
from .state import RaceState

QR_CODE_SECONDS = 30 * 24 * 3600


@never_cache
@gzip_page
@ensure_csrf_cookie
def race(request: HttpRequest, code: str) -> HttpResponse:
    """The race in every state, or without `?results` its newest rematch. A POST joins it."""
    state = race_or_404(code)
    newest = newest_known_to(state.race, request.user.pk)
    if request.method == "POST":
        with flashing_refusals(request), acting_as(request, name_given(request)) as user:
            newest = join_or_queue(newest, user, wants_rematch="rematch" in request.POST)
        return redirect(newest)
    if newest != state.race and "results" not in request.GET:
        return redirect(newest)

    announce_if_running(state.race, Client.of(request, request.user.pk))
    snapshot = visibility.snapshot(with_more_boards(state), request.user.pk, site_of(request))
    context = {"race": snapshot["race"], "inviter": _inviter(request, state)}
    return render(request, "games/races/race_page.html", context | live_context(request, snapshot))


@never_cache
@gzip_page
def screen(request: HttpRequest, code: str, name: str) -> HttpResponse:
    """The big screen or the stream overlay: a chain's newest race, as a visitor sees it."""
    state = race_or_404(code)
    if (newest := newest_known_to(state.race, request.user.pk)) != state.race:
        return redirect(reverse(name, args=[newest.code], query=request.GET))
    announce_if_running(state.race, Client.of(request, None))
    snapshot = visibility.snapshot(with_more_boards(state), None, site_of(request))
    context = live_context(request, snapshot, as_visitor=True)
    return render(request, f"games/app/{name}.html", context)


@never_cache
@gzip_page
def settings_fields(request: HttpRequest) -> HttpResponse:
    """For the lobby's dialog, which fills them in."""
    form = RaceForm(for_member=is_member(request))
    return render(request, "games/races/settings_fields.html", {"form": form})


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(request, race_or_404(code).race.get_absolute_url())


def qr_picture(request: HttpRequest, path: str) -> HttpResponse:
    """It changes only with the site's address, so a browser that has named that may keep it."""
    picture, site = io.BytesIO(), site_of(request)
    segno.make_qr(site + path).save(picture, kind="svg", light="white", omitsize=True)
    response = HttpResponse(picture.getvalue(), content_type="image/svg+xml")
    if request.GET.get("site") == site:
        patch_cache_control(response, private=True, max_age=QR_CODE_SECONDS)
    return response


def _inviter(request: HttpRequest, state: RaceState) -> Seat | None:
    """The host, if the reader can simply join. The page offers that before its script arrives."""
    race = state.race
    is_open = race.status == RaceStatus.LOBBY and state.seats_taken < race.seats and not race.rated
    is_new = may_play(request) and not state.seat_of(request.user.pk) and not race.approval
    return state.seat_of(race.host_id) if is_open and is_new and not race.is_quick else None


def name_given(request: HttpRequest) -> str:
    """In a form that joins. Whoever is not signed in must give one."""
    name = request.POST.get("name", "").strip()
    if not (name or signed_in(request)):
        raise Invalid(_("Type a name first, so that the others know who you are."))
    return name


def race_or_404(code: str) -> RaceState:
    try:
        return current_race(code)
    except NoSuchRace:
        raise Http404 from None
