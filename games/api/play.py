"""Playing a game."""

from contextlib import nullcontext, suppress

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import answers
from emperor_site.common.refusals import DATABASE_FAULTS, OutOfStep
from games import actions, solver, visibility
from games.actions.play import no_game
from games.live.hub import Hub
from games.models import Race

from .base import RaceView, answers_with_race
from .requests import TurnSerializer
from .responses import GameSerializer, HintSerializer


class Resign(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """End your game, and keep your best."""
        return self.answer(actions.resign(code, self.user))


class OwnGame(RaceView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=answers(GameSerializer))
    def get(self, request: Request, code: str) -> Response:
        """Your game."""
        state = actions.current_race(code)
        seat = state.seat_of(self.user.pk)
        if (game := state.game_of(seat)) is None:
            raise no_game(state.race, is_seated=seat is not None)
        return Response(visibility.game(game))


class Moves(RaceView):
    @extend_schema(request=TurnSerializer, responses=answers(GameSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Make a move. It is stored when the answer comes."""
        run = actions.Run(Race.tidy_code(code), self.user.pk, [actions.Turn.parse(request.data)])
        [verdict] = actions.play_runs([run])
        if verdict.accepted:  # it is all the sign of life that a player without a socket gives
            with suppress(*DATABASE_FAULTS):
                actions.stamp_seats(self.user.seats.filter(race__code=run.code))
        game = verdict.game and visibility.game(verdict.game)
        if isinstance(verdict.refusal, OutOfStep):
            return Response({**verdict.refusal.as_json(), "game": game}, OutOfStep.status)
        if verdict.refusal:
            raise verdict.refusal
        return Response(game)


class Hint(RaceView):
    @extend_schema(request=None, responses=answers(HintSerializer))
    def post(self, request: Request, code: str) -> Response:
        """A move and its reason, in a game of one seat. The game then sets no record."""
        hub = Hub.of_this_process()  # without one, there are no moves to hold up
        with hub.hinting.place_for(self.user.pk) if hub else nullcontext(solver.hint) as think:
            move, reason = actions.take_hint(code, self.user, think)
        return Response({"move": move and move.text, "reason": reason})
