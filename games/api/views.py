from typing import Any, cast

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from emperor_site.addresses import site_url
from emperor_site.api.errors import answers
from emperor_site.api.fields import validated
from emperor_site.api.paging import page_of
from emperor_site.refusals import OutOfStep
from games import actions, visibility
from games.actions.play import no_game
from games.models import Race
from games.state import Summary, listed_races, summary_of

from .requests import FilterSerializer, ReadySerializer, SettingsSerializer, TurnSerializer
from .responses import GameSerializer, RaceListSerializer, RaceSerializer, RecordSerializer

answers_with_race = extend_schema(request=None, responses=answers(RaceSerializer))


class RaceView(APIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def show(self, summary: Summary) -> dict[str, Any]:
        request = self.request
        return visibility.race(summary, site_url(request.scheme or "http", request.get_host()))

    def answer(self, race: Race, status: int = 200) -> Response:
        return Response(self.show(actions.current_race(race.code)), status)


class Races(RaceView):
    @extend_schema(
        operation_id="races_list",
        parameters=[FilterSerializer, OpenApiParameter("cursor", description="From `next`.")],
        responses=answers(RaceListSerializer),
    )
    def get(self, request: Request) -> Response:
        """The listed races, newest first."""
        races = listed_races().filter(**validated(FilterSerializer, request.query_params))
        return page_of(races, request, lambda race: self.show(summary_of(race)))

    @extend_schema(request=SettingsSerializer, responses=answers(RaceSerializer, 201))
    def post(self, request: Request) -> Response:
        """Make a race. You host it, and are seated."""
        settings = validated(SettingsSerializer, request.data)
        return self.answer(actions.create_race(self.user, **settings), 201)


class RaceDetail(RaceView):
    @answers_with_race
    def get(self, request: Request, code: str) -> Response:
        """A race, for whoever has its code."""
        return Response(self.show(actions.current_race(code)))


class Join(RaceView):
    @answers_with_race
    def post(self, request: Request, code: str) -> Response:
        """Take a seat. Joining twice is one seat."""
        return self.answer(actions.join_race(code, self.user))


class Leave(RaceView):
    @answers_with_race
    def post(self, request: Request, code: str) -> Response:
        """Give up your seat in the lobby. The last one out cancels the race."""
        return self.answer(actions.leave_race(code, self.user))


class Ready(RaceView):
    @extend_schema(request=ReadySerializer, responses=answers(RaceSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Say whether you are ready. The race starts when two or more are seated, and all are."""
        ready = validated(ReadySerializer, request.data)["ready"]
        return self.answer(actions.set_ready(code, self.user, ready))


class Start(RaceView):
    @answers_with_race
    def post(self, request: Request, code: str) -> Response:
        """Start the countdown, whoever is ready. For the host."""
        return self.answer(actions.start_race(code, self.user))


class Resign(RaceView):
    @answers_with_race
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
            raise no_game(state.race, seat)
        return Response(visibility.game(game))


class Moves(RaceView):
    @extend_schema(request=TurnSerializer, responses=answers(GameSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Make a move. It is stored when the answer comes."""
        run = actions.Run(Race.tidy_code(code), self.user.pk, [actions.Turn.parse(request.data)])
        [verdict] = actions.play_runs([run])
        game = verdict.game and visibility.game(verdict.game)
        if isinstance(verdict.refusal, OutOfStep):
            return Response({**verdict.refusal.as_json(), "game": game}, OutOfStep.status)
        if verdict.refusal:
            raise verdict.refusal
        return Response(game)


class Record(RaceView):
    @extend_schema(responses=answers(RecordSerializer))
    def get(self, request: Request, code: str) -> Response:
        """A finished race as a file, which `emperor verify` checks."""
        return Response(visibility.record(actions.current_race(code)))
