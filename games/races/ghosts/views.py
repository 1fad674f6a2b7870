"""The page that challenges a friend to race ghosts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.joining import acting_as, visitor_context
from emperor_site.common.refusals import Refusal, flash_refusal
from games.races import visibility
from games.races.forms import OPTIONS
from games.races.front_page import QUICK_COUNTDOWN
from games.races.lobby import start_race
from games.races.race_page import race_or_404
from games.races.settings import create_race

from .scripts import scripts_of, usual_undo


@never_cache
def ghosts(request: HttpRequest, code: str) -> HttpResponse:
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
