"""The route and the button that start a practice game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import acting_as
from emperor_site.common.api import answers, validated
from emperor_site.common.refusals import Refusal, flash_refusal
from games.races.api import RaceView
from games.races.race_page import race_or_404
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer, RaceSerializer

from .practice import start_over, start_practice, way_to


class PositionSerializer(PlayerSerializer):
    seq = s.IntegerField(help_text="After how many moves of that player's game.")


class Practice(RaceView):
    @extend_schema(request=PositionSerializer, responses=answers(RaceSerializer, 201))
    def post(self, request: Request, code: str) -> Response:
        """Start a game for one at a position of a finished game. It counts for nothing."""
        state = current_race(code)
        way = way_to(state, self.user.pk, **validated(PositionSerializer, request.data))
        return self.answer(start_practice(self.user, state.race, way), 201)


class StartOver(RaceView):
    @extend_schema(request=None, responses=answers(RaceSerializer, 201))
    def post(self, request: Request, code: str) -> Response:
        """End your practice game, and start another at the position where it began."""
        return self.answer(start_over(code, self.user), 201)


@require_POST
def try_from_here(request: HttpRequest, code: str) -> HttpResponse:
    state = race_or_404(code)
    try:
        way = way_to(state, request.user.pk, **validated(PositionSerializer, request.POST))
        with acting_as(request) as user:
            return redirect(start_practice(user, state.race, way))
    except Refusal as refusal:
        flash_refusal(request, refusal)
        return redirect(f"{state.race.get_absolute_url()}?results")
