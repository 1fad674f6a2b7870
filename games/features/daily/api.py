from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Choice, validated
from games.engine import VARIANTS
from games.models import Daily
from games.races.api import RaceView, described

from .actions import play_daily, practise_daily
from .queries import MAIN_VARIANT


class DailySerializer(serializers.Serializer[Any]):
    variant = Choice(list(VARIANTS), default=MAIN_VARIANT)
    format = Choice(Daily.Format.values, default=Daily.Format.FULL.value, source="format_name")


class PastDailySerializer(DailySerializer):
    day = serializers.DateField(help_text="In UTC.")


class DailyTry(RaceView):
    @described(body=DailySerializer)
    def post(self, request: Request) -> Response:
        """Your one try at today's deal. The first call starts it."""
        return self.answer(play_daily(self.user, **validated(DailySerializer, request.data)))


class DailyPractice(RaceView):
    @described(body=PastDailySerializer)
    def post(self, request: Request) -> Response:
        """Practice on a past day's deal, which counts for nothing. One under way is returned."""
        asked = validated(PastDailySerializer, request.data)
        return self.answer(practise_daily(self.user, **asked))
