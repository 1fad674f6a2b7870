"""The route that seats a bot, and the button that races one at once."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.visitors import acting_as
from emperor_site.common.fields import Choice, validated
from emperor_site.common.refusals import Refusal
from games.races.api import RaceView, answers_with_race
from games.races.front_page import QUICK_COUNTDOWN
from games.races.lobby import start_race
from games.races.settings import create_race
from games.solver import Level

from .actions import add_bot


class LevelSerializer(serializers.Serializer[Any]):
    level = Choice(list(map(str, Level)))


class Bots(RaceView):
    @answers_with_race(LevelSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Seat a bot. For the host."""
        body = validated(LevelSerializer, request.data)
        return self.answer(add_bot(code, self.user, **body))


@require_POST
def race_a_bot(request: HttpRequest) -> HttpResponse:
    """Starts at once. Its rematch has a lobby, where other bots can be chosen."""
    try:
        with acting_as(request) as user:
            race = create_race(user, winnable=True, countdown=QUICK_COUNTDOWN)
            add_bot(race.code, user, Level.FAIR)
            return redirect(start_race(race.code, user))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("home")


routes = [path("races/<str:code>/bots/", Bots.as_view())]
pages = [path("bot/", race_a_bot, name="race_a_bot")]
