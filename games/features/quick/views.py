"""The route and the button for a quick race, and the front page's sample of one."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import acting_as
from emperor_site.common.refusals import flashing_refusals
from games.races.api import RaceView, described

from .actions import join_quick_race
from .sample import sample_race


class Quick(RaceView):
    @described()
    def post(self, request: Request) -> Response:
        """A seat in the quick race that is gathering. The same race, until your game has ended."""
        return self.answer(join_quick_race(self.user))


def race_now(request: HttpRequest) -> HttpResponse:
    """A visitor becomes a guest. Only a POST takes a seat."""
    if request.method == "POST":
        with flashing_refusals(request), acting_as(request) as user:
            return redirect(join_quick_race(user))
    return redirect("home")


@cache_control(max_age=24 * 3600)
@gzip_page
def sample(request: HttpRequest) -> HttpResponse:
    return JsonResponse(sample_race())
