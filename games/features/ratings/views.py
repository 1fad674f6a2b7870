from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from emperor_site.common.paging import chosen_page
from games.engine import VARIANTS
from games.models.rating import PROVISIONAL_RACES
from games.races.forms import chosen_variant

from .queries import leaderboard_of, own_rating


@never_cache
def leaderboard(request: HttpRequest, programs: bool = False) -> HttpResponse:
    variant = chosen_variant(request.GET)
    context = {
        "variants": list(VARIANTS),
        "variant": variant,
        "programs": programs,
        "page": chosen_page(request, leaderboard_of(variant, programs)),
        "own": own_rating(request.user.pk, variant, programs),
        "provisional_races": PROVISIONAL_RACES,
    }
    return render(request, "ratings/leaderboard.html", context)
