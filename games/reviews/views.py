"""The route for reviews, and what a reader gets of one."""

from typing import Any

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import validated
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NoReviewYet, NotFound
from games.engine import Playthrough
from games.models import Game, Review
from games.races.api import RaceView, described
from games.races.boards import playthroughs_along, steps
from games.races.reading import current_summary
from games.races.serializers import PlayerSerializer, StepSerializer
from games.races.state import RaceState
from games.races.visibility.finished import finished_game
from games.races.visibility.readers import deal_is_public

from .jobs import request_review


class ReviewSerializer(s.Serializer[Any]):
    done = s.BooleanField()
    progress = s.FloatField(help_text="From 0 to 1.")
    winnable_at = s.IntegerField(allow_null=True, help_text="Null if nothing was proven.")
    steps = StepSerializer(many=True, help_text="They win, after `winnable_at` moves of the game.")


class Reviews(RaceView):
    @described(ReviewSerializer, parameters=[PlayerSerializer])
    def get(self, request: Request, code: str) -> Response:
        """How long a player's game could still be won, and how. Ask again until it is done."""
        player = validated(PlayerSerializer, request.query_params)["player"]
        return Response(review_of(current_summary(code), request.user.pk, player))

    @described(ReviewSerializer, PlayerSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Have a game of a finished race reviewed. It is worked out once."""
        state = current_summary(code)
        player = validated(PlayerSerializer, request.data)["player"]
        request_review(game_to_review(state, self.user.pk, player), self.user)
        return Response(review_of(state, self.user.pk, player))


def review_of(state: RaceState, user_id: int | None, player: str) -> Json:
    """A review claims only what is proven: after `winnable_at` moves, the `steps` win."""
    game = game_to_review(state, user_id, player)
    if (found := Review.objects.filter(game=game).first()) is None:
        raise NotFound("Nobody has asked for a review of this game yet.")
    line: list[Json] = []
    if found.is_done and found.line:
        log = game.moves.filter(seq__lte=found.proven).order_by("seq").values_list("ms", "text")
        turning_point = Playthrough.deal(state.race.rules, state.race.dealt.cards).replay(log)
        line = steps(
            playthroughs_along(turning_point, ((turning_point.ms, move) for move in found.line))
        )
    return {
        "done": found.is_done,
        "progress": round(found.progress, 2),
        "winnable_at": found.proven if found.is_done and found.has_a_win else None,
        "steps": line,
    }


def game_to_review(state: RaceState, user_id: int | None, player: str) -> Game:
    game = finished_game(state, user_id, player)
    if not deal_is_public(state.race):  # a winning line gives away as much as the seed
        raise NoReviewYet
    return game


routes = [path("races/<str:code>/review/", Reviews.as_view())]
