"""A race's link. It serves a whole chain of rematches, by leading on to the newest race."""

import io
from typing import Any

import segno
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.gzip import gzip_page

from accounts.models import User
from emperor_site.common.addresses import is_local, link_is_elsewhere, site_of
from emperor_site.common.refusals import Invalid, RaceStarted, Refusal
from games import actions, visibility
from games.actions.lifecycle import AFTER_FIRST_WIN
from games.models import Race, RaceStatus
from games.models.report import MAX_REASON_LENGTH
from games.solver import Level
from games.state import NoSuchRace, RaceState, chain_of

from .forms import RaceForm
from .views import QUICK_COUNTDOWN
from .visitors import acting_as, is_member, may_play, signed_in, welcome_for
from .words import OPTIONS


@never_cache
@gzip_page
@ensure_csrf_cookie
def race(request: HttpRequest, code: str) -> HttpResponse:
    """The race in every state. With `?results` it does not lead on. Posting to it takes part."""
    state = _state_or_404(code)
    if request.method == "POST":
        return _take_part(request, _newest(state.race))
    if state.race.rematch_id and "results" not in request.GET:
        return redirect(_newest(state.race))

    context = {
        **_live_context(request, state, request.user.pk),
        **welcome_for(request),
        "options": OPTIONS,
        "levels": list(Level),
        "link_is_local": is_local(site_of(request)),
        "link_is_elsewhere": link_is_elsewhere(request),
        "minutes_after_a_win": AFTER_FIRST_WIN.seconds // 60,
        "longest_report": MAX_REASON_LENGTH,
        "settings_form": RaceForm(for_member=is_member(request)),
    }
    return render(request, "games/race.html", context)


@never_cache
def ghosts(request: HttpRequest, code: str) -> HttpResponse:
    """A challenge to race a finished race's games. It shows no card. Posting to it accepts."""
    state = _state_or_404(code)
    source = state.race
    if not source.is_finished:
        return redirect(source)
    if request.method == "POST":
        try:
            with acting_as(request, request.POST.get("name", "").strip()) as user:
                clock = {"time_limit": source.time_limit, "countdown": QUICK_COUNTDOWN}
                race = actions.create_race(user, ghosts=source.code, seats=1, **clock)
                return redirect(actions.start_race(race.code, user))
        except Refusal as refusal:
            _tell(request, refusal)
            return redirect("ghosts", source.code)

    placed = [row for row in visibility.standings(state) if row["place"]]
    context = {
        **welcome_for(request),
        "race": visibility.race(state),
        "ghosts": placed[:1] if source.together else placed,
        "variant": OPTIONS["variant"][source.variant].name,
        "sealed": state.is_sealed_to(request.user.pk),
    }
    return render(request, "games/ghosts.html", context)


@never_cache
def overlay(request: HttpRequest, code: str) -> HttpResponse:
    """The standings alone, to lay over a stream."""
    state = _state_or_404(code)
    if state.race.rematch_id:
        return redirect("overlay", _newest(state.race).code)
    return render(request, "games/overlay.html", _live_context(request, state, reader=None))


def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    link = site_of(request) + _state_or_404(code).race.get_absolute_url()
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _take_part(request: HttpRequest, race: Race) -> HttpResponse:
    name = request.POST.get("name", "").strip()
    try:
        if not (name or signed_in(request)):
            raise Invalid("Type a name first, so that the others know who you are.")
        with acting_as(request, name) as user:
            race = _enter(race, user, again="rematch" in request.POST)
    except Refusal as refusal:
        _tell(request, refusal)
    return redirect(race)


def _tell(request: HttpRequest, refusal: Refusal) -> None:
    messages.error(request, " ".join(refusal.fields.get("name", [refusal.message])))


def _enter(race: Race, user: User, again: bool) -> Race:
    """A seat in the race or its rematch, or else a place in the queue for the next one."""
    if race.status == RaceStatus.CANCELLED or (again and race.is_over):
        return actions.rematch(race.code, user)
    try:
        return actions.join_race(race.code, user)
    except RaceStarted:
        return actions.set_queued(race.code, user, queued=True)


def _live_context(request: HttpRequest, state: RaceState, reader: int | None) -> dict[str, Any]:
    user = signed_in(request)
    snapshot = visibility.snapshot(state, reader, site_of(request))
    variants = {key: option.name for key, option in OPTIONS["variant"].items()}
    return {
        # What the socket will send first, so that the page need not wait for it.
        "snapshot": snapshot,
        "race": snapshot["race"],
        "variant": variants[state.race.variant],
        "page": {
            "reader": user and user.player,
            "member": is_member(request),
            "may_play": may_play(request),
            "variants": variants,
            "departed": [
                seat.player for seat in state.seats if seat.is_person and not seat.user_id
            ],
        },
    }


def _state_or_404(code: str) -> RaceState:
    try:
        return actions.current_race(code)
    except NoSuchRace:
        raise Http404 from None


def _newest(race: Race) -> Race:
    return chain_of(race).latest("id") if race.rematch_id else race
