"""The route for reviews, and what a reader gets of one."""

from threading import Condition
from typing import Any

from cachetools import LRUCache, cached
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import validated
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotFound
from games.models import Race, Review
from games.races.api import RaceView, described
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer, StepSerializer
from games.races.state import RaceState
from games.races.visibility.finished import REPLAYS, game_of_a_public_deal

from .findings import Verdict, findings
from .jobs import bounds_of, played_game, request_review
from .search import ROUNDS


class MarkSerializer(s.Serializer[Any]):
    pile = s.CharField()
    depth = s.IntegerField(help_text="1 for its top card, and 0 for an empty column.")


class MomentSerializer(s.Serializer[Any]):
    seq = s.IntegerField(help_text="How many moves had been made.")
    did = s.CharField(help_text="The next move in words, to follow the player's name.")
    instead = s.CharField(help_text="A sentence about what was open.")
    marks = MarkSerializer(many=True, help_text="The cards in view that the words name.")


class ReviewSerializer(s.Serializer[Any]):
    done = s.BooleanField()
    progress = s.FloatField(help_text="From 0 to 1.")
    try_number = s.IntegerField(allow_null=True, help_text="The try that set the score, from 1.")
    winnable_at = s.IntegerField(allow_null=True, help_text="Null if nothing was proven.")
    lost_at = s.IntegerField(allow_null=True, help_text="After this move, no way was left to try.")
    steps = StepSerializer(many=True, help_text="They win, after `winnable_at` moves of the game.")
    verdict = s.ChoiceField(list(map(str, Verdict)), allow_null=True)
    turning_point = MomentSerializer(allow_null=True, help_text="The move after `winnable_at`.")
    slip = MomentSerializer(allow_null=True, help_text="A good move that was passed over.")


class Reviews(RaceView):
    @described(ReviewSerializer, parameters=[PlayerSerializer])
    def get(self, request: Request, code: str) -> Response:
        """How long a player's game could still be won, and how. Ask again until it is done."""
        player = validated(PlayerSerializer, request.query_params)["player"]
        return Response(review_of(current_race(code), request.user.pk, player))

    @described(ReviewSerializer, PlayerSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Have a game of a finished race reviewed. It is worked out once."""
        state = current_race(code)
        player = validated(PlayerSerializer, request.data)["player"]
        request_review(game_of_a_public_deal(state, self.user.pk, player), self.user)
        return Response(review_of(state, self.user.pk, player))


def review_of(state: RaceState, user_id: int | None, player: str) -> Json:
    """A review claims only what is proven: after `winnable_at` moves, the `steps` win."""
    game = game_of_a_public_deal(state, user_id, player)
    if (found := Review.objects.filter(game=game).first()) is None:
        raise NotFound("Nobody has asked for a review of this game yet.")
    if found.is_done:
        return {"done": True, "progress": 1.0} | _findings_of(state.race, found)
    empty = ("try_number", "winnable_at", "lost_at", "verdict", "turning_point", "slip")
    progress = round(found.rounds / len(ROUNDS), 2)
    return {"done": False, "progress": progress, "steps": []} | dict.fromkeys(empty)


@cached(LRUCache(200), lambda race, review: (race.code, review.pk), condition=Condition())
def _findings_of(race: Race, review: Review) -> Json:
    game = review.game
    with REPLAYS.place():
        found: Json = REPLAYS.run_in_place(findings, played_game(game), bounds_of(review))
    ms = game.moves.filter(seq=review.proven).values_list("ms", flat=True).first() or 0
    return found | {"steps": [step | {"ms": ms} for step in found["steps"]]}
