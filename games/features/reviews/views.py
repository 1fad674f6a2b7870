from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.joining import acting_as
from emperor_site.common.api import validated
from emperor_site.common.refusals import flashing_refusals
from games.races.api import RaceView, described
from games.races.race_page import race_or_404
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer, StepSerializer
from games.races.visibility.finished import game_of_a_public_deal

from .actions import moves_up_to, request_review, start_over, start_practice
from .choice import Kind
from .findings import Verdict
from .queries import review_of


class MarkSerializer(s.Serializer[Any]):
    pile = s.CharField()
    depth = s.IntegerField(help_text="1 for its top card, and 0 for an empty column.")


class MomentSerializer(s.Serializer[Any]):
    seq = s.IntegerField(help_text="How many moves had been made.")
    played = s.CharField(help_text="The next move, as a sentence.")
    did = s.CharField(help_text="The same in English, to follow the player's name.")
    instead = s.CharField(help_text="Sentences about what could have been played.")
    marks = MarkSerializer(many=True, help_text="The cards in view that the words name.")


class ChoiceSerializer(MomentSerializer):
    kind = s.ChoiceField(list(map(str, Kind)))
    cost = s.IntegerField(allow_null=True, help_text="In moves, as far as the search can tell.")
    unlucky = s.BooleanField(help_text="Whether a hint, which cannot peek, agrees with the move.")
    steps = StepSerializer(many=True, help_text="The better line. A breakthrough has none.")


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
    par = s.IntegerField(allow_null=True, help_text="The moves of the shortest line found.")
    par_steps = StepSerializer(many=True, help_text="That line, from the deal.")
    choice = ChoiceSerializer(allow_null=True, help_text="Of a sprint: what mattered most.")


class Reviews(RaceView):
    @described(ReviewSerializer, parameters=[PlayerSerializer])
    def get(self, request: Request, code: str) -> Response:
        """How long a player's game could still be won, and how. Ask again until it is done."""
        asked = validated(PlayerSerializer, request.query_params)
        game = game_of_a_public_deal(current_race(code), request.user.pk, **asked)
        return Response(review_of(game))

    @described(ReviewSerializer, PlayerSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Have a game of a finished race reviewed. It is worked out once."""
        state, asked = current_race(code), validated(PlayerSerializer, request.data)
        game = game_of_a_public_deal(state, self.user.pk, **asked)
        request_review(game, self.user)
        return Response(review_of(game))


class PositionSerializer(PlayerSerializer):
    seq = s.IntegerField(help_text="After how many moves of that player's game.")


class Practice(RaceView):
    @described(body=PositionSerializer, status=201)
    def post(self, request: Request, code: str) -> Response:
        """Start a game for one at a position of a finished game. It counts for nothing."""
        state = current_race(code)
        moves = moves_up_to(state, self.user.pk, **validated(PositionSerializer, request.data))
        return self.answer(start_practice(self.user, state.race, moves), 201)


class StartOver(RaceView):
    @described(status=201)
    def post(self, request: Request, code: str) -> Response:
        """End your practice game, and start another at the position where it began."""
        return self.answer(start_over(code, self.user), 201)


@require_POST
def try_from_here(request: HttpRequest, code: str) -> HttpResponse:
    state = race_or_404(code)
    with flashing_refusals(request):
        moves = moves_up_to(state, request.user.pk, **validated(PositionSerializer, request.POST))
        with acting_as(request) as user:
            return redirect(start_practice(user, state.race, moves))
    return redirect(f"{state.race.get_absolute_url()}?results")
