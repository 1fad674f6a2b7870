"""The route for reviews."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import answers
from emperor_site.common.fields import validated
from games.races.api import RaceView
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer, StepSerializer

from .actions import request_review
from .visibility import game_to_review, review_of


class ReviewSerializer(s.Serializer[Any]):
    done = s.BooleanField()
    progress = s.FloatField(help_text="From 0 to 1.")
    winnable_at = s.IntegerField(allow_null=True, help_text="Null if nothing was proven.")
    steps = StepSerializer(many=True, help_text="They win, after `winnable_at` moves of the game.")


class Review(RaceView):
    @extend_schema(parameters=[PlayerSerializer], responses=answers(ReviewSerializer))
    def get(self, request: Request, code: str) -> Response:
        """How long a player's game could still be won, and how. Ask again until it is done."""
        player = validated(PlayerSerializer, request.query_params)["player"]
        return Response(review_of(current_race(code), request.user.pk, player))

    @extend_schema(request=PlayerSerializer, responses=answers(ReviewSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Have a game of a finished race reviewed. It is worked out once."""
        state = current_race(code)
        player = validated(PlayerSerializer, request.data)["player"]
        request_review(game_to_review(state, self.user.pk, player), self.user)
        return Response(review_of(state, self.user.pk, player))


routes = [path("races/<str:code>/review/", Review.as_view())]
