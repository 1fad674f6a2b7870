"""The route that seats a bot, and the button that races one at once."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from rest_framework import serializers

from accounts.joining import acting_as
from emperor_site.common.api import Choice
from emperor_site.common.refusals import Refusal, flash_refusal
from games.races.formats import SPRINT
from games.races.front_page import QUICK_COUNTDOWN
from games.races.lobby import start_race
from games.races.settings import create_race
from games.solver import Level

from .actions import add_bot


class LevelSerializer(serializers.Serializer[Any]):
    level = Choice(list(map(str, Level)))


@require_POST
def race_a_bot(request: HttpRequest) -> HttpResponse:
    """A sprint, which starts at once. Its rematch has a lobby, where other bots can be chosen."""
    try:
        with acting_as(request) as user:
            race = create_race(user, countdown=QUICK_COUNTDOWN, **SPRINT.settings)
            add_bot(race.code, user, Level.FAIR)
            return redirect(start_race(race.code, user))
    except Refusal as refusal:
        flash_refusal(request, refusal)
        return redirect("home")
