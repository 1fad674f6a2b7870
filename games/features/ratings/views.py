"""The leaderboard's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from emperor_site.common.paging import chosen_page
from games.engine import VARIANTS
from games.models.rating import PROVISIONAL_RACES
from games.races.forms import chosen_variant

from .queries import leaderboard_of, leaderboard_row, rating_and_place


@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    variant = chosen_variant(request.GET)
    page = chosen_page(request, leaderboard_of(variant))
    own = rating_and_place(request.user.pk, variant)
    context = {
        "variants": list(VARIANTS),
        "variant": variant,
        "rows": [leaderboard_row(rating, rating.place) for rating in page],
        "own": own and leaderboard_row(*own),
        "page": page,
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "ratings/leaderboard.html", context)
