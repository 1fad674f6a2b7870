"""A race's link. It serves a whole chain of rematches, by leading on to the newest race."""

import io
from typing import Any

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.joining import acting_as, is_member, may_play, signed_in, visitor_context
from accounts.models import User
from emperor_site.common.addresses import is_local, link_is_elsewhere, site_of
from emperor_site.common.refusals import Invalid, NoSuchRace, Refusal, flash_refusal
from games.models import Race, RaceStatus, Seat
from games.models.rating import LOWEST_TARGET
from games.models.report import MAX_REASON_LENGTH
from games.solver import Level

from . import visibility
from .forms import OPTIONS, RaceForm
from .lifecycle import AFTER_FIRST_WIN, AFTER_FIRST_WIN_OF_A_SPRINT
from .participants import newest_known_to
from .reading import current_race, with_more_boards
from .rematches import join_or_queue
from .state import RaceState


@never_cache
@gzip_page
@ensure_csrf_cookie
def race(request: HttpRequest, code: str) -> HttpResponse:
    """The race in every state, or without `?results` its newest rematch. A POST joins it."""
    state = race_or_404(code)
    newest = newest_known_to(state.race, request.user.pk)
    if request.method == "POST":
        return _take_part(request, newest)
    if newest != state.race and "results" not in request.GET:
        return redirect(newest)

    context = {
        **_live_context(request, state, signed_in(request)),
        **visitor_context(request),
        "options": OPTIONS,
        "inviter": _inviter(request, state),
        **link_warnings(request),
        "minutes_after_a_win": AFTER_FIRST_WIN.seconds // 60,
        "seconds_after_a_sprint": AFTER_FIRST_WIN_OF_A_SPRINT.seconds,
        "settings_form": RaceForm(for_member=is_member(request)),
        "levels": list(Level),
        "longest_report": MAX_REASON_LENGTH,
        "lowest_rated_target": LOWEST_TARGET,
    }
    return render(request, "games/races/race_page.html", context)


@never_cache
def overlay(request: HttpRequest, code: str) -> HttpResponse:
    """The standings alone, to lay over a stream."""
    return unattended_page(request, code, "overlay", "games/races/overlay.html")


@never_cache
@gzip_page
def tv(request: HttpRequest, code: str) -> HttpResponse:
    """The big screen. With `?transparent`, only its panels have a background."""
    return unattended_page(request, code, "tv", "games/tv/tv.html")


def unattended_page(request: HttpRequest, code: str, name: str, template: str) -> HttpResponse:
    """The newest race of a chain, as a visitor sees it, whoever is signed in."""
    state = race_or_404(code)
    if (newest := newest_known_to(state.race, request.user.pk)) != state.race:
        return redirect(reverse(name, args=[newest.code], query=request.GET))
    return render(request, template, _live_context(request, state, user=None))


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_picture(site_of(request) + race_or_404(code).race.get_absolute_url())


def qr_picture(link: str) -> HttpResponse:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _take_part(request: HttpRequest, race: Race) -> HttpResponse:
    try:
        with acting_as(request, name_given(request)) as user:
            race = join_or_queue(race, user, wants_rematch="rematch" in request.POST)
    except Refusal as refusal:
        flash_refusal(request, refusal)
    return redirect(race)


def _inviter(request: HttpRequest, state: RaceState) -> Seat | None:
    """The host, if the reader can plainly join. The page offers that before its script is there."""
    race = state.race
    is_open = race.status == RaceStatus.LOBBY and len(state.seats) < race.seats and not race.rated
    is_new = may_play(request) and not state.seat_of(request.user.pk) and not race.approval
    return state.seat_of(race.host_id) if is_open and is_new else None


def link_warnings(request: HttpRequest) -> dict[str, bool]:
    """Why the link that a page offers may be of no use to friends."""
    return {
        "link_is_local": is_local(site_of(request)),
        "link_is_elsewhere": link_is_elsewhere(request),
    }


def name_given(request: HttpRequest) -> str:
    """In a form that joins. Whoever is not signed in must give one."""
    name = request.POST.get("name", "").strip()
    if not (name or signed_in(request)):
        raise Invalid("Type a name first, so that the others know who you are.")
    return name


def _live_context(request: HttpRequest, state: RaceState, user: User | None) -> dict[str, Any]:
    reader = user.pk if user else None
    snapshot = visibility.snapshot(with_more_boards(state), reader, site_of(request))
    variants = {key: option.name for key, option in OPTIONS["variant"].items()}
    return {
        # What the socket will send first, so that the page need not wait for it.
        "snapshot": snapshot,
        "race": snapshot["race"],
        "variant": variants[state.race.variant],
        "page": {
            "reader": user and user.player,
            "member": is_member(request),
            "newcomer": not (user and user.seats.finished().exists()),
            "may_play": may_play(request),
            "variants": variants,
        },
    }


def race_or_404(code: str) -> RaceState:
    try:
        return current_race(code)
    except NoSuchRace:
        raise Http404 from None
