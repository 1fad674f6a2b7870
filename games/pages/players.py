"""A player's profile, and the leaderboard."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games import state, visibility
from games.engine import VARIANTS
from games.models.rating import PROVISIONAL_RACES

from . import score_chart
from .choices import chosen_page, chosen_variant
from .visitors import signed_in


@never_cache
def player(request: HttpRequest, player: str) -> HttpResponse:
    reader = signed_in(request)
    try:
        user = state.find_player(player)
    except state.NoSuchPlayer:
        if reader and player.isprintable() and reader.seats.filter(player=player.lower()).exists():
            return redirect("player", reader.player)  # the guest that they were
        raise Http404 from None
    careers = state.careers_of(user)
    page = chosen_page(request, state.history_of(user))
    races = state.summaries_of(list(page))
    context = {
        "profile": visibility.player(user, careers),
        "is_guest": user.is_guest,
        "is_own": reader == user,
        "careers": {key: careers[key] for key in VARIANTS if key in careers},
        "head_to_head": state.head_to_head(reader, user) if reader and reader != user else None,
        "chart": score_chart.draw(state.latest_scores(user, score_chart.MOST_GAMES)),
        "history": [visibility.past_game(race, user, request.user.pk) for race in races],
        "page": page,
    }
    return render(request, "games/players/profile.html", context)


@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = chosen_variant(request.GET)
    page = chosen_page(request, state.ladder(variant))
    own = state.rung_of(request.user.pk, variant)
    context = {
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": [visibility.rung(rating, rating.place) for rating in page],
        "own": own and visibility.rung(*own),
        "page": page,
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "games/players/leaderboard.html", context)
