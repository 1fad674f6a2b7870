"""The leaderboard's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from emperor_site.common.json_data import Json
from emperor_site.common.paging import chosen_page
from games.engine import VARIANTS
from games.models import Rating
from games.models.rating import PROVISIONAL_RACES
from games.races.forms import chosen_variant

from .queries import ladder, rung_of


def rung(rating: Rating, place: int) -> Json:
    """A line of the leaderboard."""
    return {
        "place": place,
        "player": rating.user.player,
        "name": rating.user.name,
        "points": rating.points,
        "races": rating.races,
        "provisional": rating.is_provisional,
    }


@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = chosen_variant(request.GET)
    page = chosen_page(request, ladder(variant))
    own = rung_of(request.user.pk, variant)
    context = {
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": [rung(rating, rating.place) for rating in page],
        "own": own and rung(*own),
        "page": page,
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "games/players/leaderboard.html", context)


pages = [path("leaderboard/", leaderboard, name="leaderboard")]
