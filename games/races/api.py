"""The core's routes in the REST API. A route parses, calls an action, and shows the result."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.models import User
from emperor_site.common.addresses import site_of
from emperor_site.common.api import CostlyReads, answers
from emperor_site.common.fields import validated
from emperor_site.common.paging import page_of
from emperor_site.common.refusals import DATABASE_FAULTS, OutOfStep
from games.models import Race

from . import visibility
from .lobby import join_race, leave_race, let_in, remove_player, set_ready, start_race
from .moves import SentMoves, Turn, no_game, play_moves, resign
from .presence import stamp_seats
from .reading import current_race, listed_races, summary_of
from .serializers import (
    FilterSerializer,
    GameSerializer,
    NewRaceSerializer,
    PlayerSerializer,
    RaceListSerializer,
    RaceSerializer,
    ReadySerializer,
    RecordSerializer,
    RemovalSerializer,
    ReplaySerializer,
    SettingsSerializer,
    TurnSerializer,
)
from .settings import change_settings, create_race
from .state import Summary

View = TypeVar("View", bound=Callable[..., Any])


def answers_with_race(body: type[Serializer[Any]] | None = None) -> Callable[[View], View]:
    return extend_schema(request=body, responses=answers(RaceSerializer))


class RaceView(APIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def show(self, summary: Summary) -> dict[str, Any]:
        return visibility.race(summary, site_of(self.request))

    def answer(self, race: Race, status: int = 200) -> Response:
        return Response(self.show(current_race(race.code)), status)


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

    @extend_schema(request=NewRaceSerializer, responses=answers(RaceSerializer, 201))
    def post(self, request: Request) -> Response:
        """Make a race. You host it, and are seated."""
        settings = validated(NewRaceSerializer, request.data)
        return self.answer(create_race(self.user, **settings), 201)


class RaceDetail(RaceView):
    @answers_with_race()
    def get(self, request: Request, code: str) -> Response:
        """A race, for whoever has its code."""
        return Response(self.show(current_race(code)))

    @answers_with_race(SettingsSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """Change settings in the lobby, which clears everyone's `ready`. For the host."""
        settings = validated(SettingsSerializer, request.data)
        return self.answer(change_settings(code, self.user, **settings))


class Join(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Take a seat. Joining twice is one seat."""
        return self.answer(join_race(code, self.user))


class Leave(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Give up your seat in the lobby. The last one out cancels the race."""
        return self.answer(leave_race(code, self.user))


class Ready(RaceView):
    @answers_with_race(ReadySerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say whether you are ready. The race starts when two or more are seated, and all are."""
        ready = validated(ReadySerializer, request.data)["ready"]
        return self.answer(set_ready(code, self.user, ready))


class Start(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Start the countdown, whoever is ready. For the host."""
        return self.answer(start_race(code, self.user))


class Remove(RaceView):
    @answers_with_race(RemovalSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Free another player's seat in the lobby, and perhaps keep them out. For the host."""
        body = validated(RemovalSerializer, request.data)
        return self.answer(remove_player(code, self.user, **body))


class LetIn(RaceView):
    @answers_with_race(PlayerSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Stop keeping someone out. For the host."""
        body = validated(PlayerSerializer, request.data)
        return self.answer(let_in(code, self.user, **body))


class Resign(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """End your game, and keep your best."""
        return self.answer(resign(code, self.user))


class OwnGame(RaceView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=answers(GameSerializer))
    def get(self, request: Request, code: str) -> Response:
        """Your game."""
        state = current_race(code)
        seat = state.seat_of(self.user.pk)
        if (game := state.game_of(seat)) is None:
            raise no_game(state.race, is_seated=seat is not None)
        return Response(visibility.game(game))


class Moves(RaceView):
    @extend_schema(request=TurnSerializer, responses=answers(GameSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Make a move. It is stored when the answer comes."""
        sent = SentMoves(Race.tidy_code(code), self.user.pk, [Turn.parse(request.data)])
        [verdict] = play_moves([sent])
        if verdict.accepted:  # it is all the sign of life that a player without a socket gives
            with suppress(*DATABASE_FAULTS):
                stamp_seats(self.user.seats.filter(race__code=sent.code))
        game = verdict.game and visibility.game(verdict.game)
        if isinstance(verdict.refusal, OutOfStep):
            return Response({**verdict.refusal.as_json(), "game": game}, OutOfStep.status)
        if verdict.refusal:
            raise verdict.refusal
        return Response(game)


class RaceRecord(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(RecordSerializer))
    def get(self, request: Request, code: str) -> Response:
        """A finished race as a file, which `emperor verify` checks."""
        return Response(visibility.record(current_race(code), request.user.pk))


class Replay(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(ReplaySerializer))
    def get(self, request: Request, code: str) -> Response:
        """The boards of a finished race, move by move."""
        return Response(visibility.replay(current_race(code), request.user.pk))


routes = [
    path("races/<str:code>/", RaceDetail.as_view()),
    path("races/<str:code>/join/", Join.as_view()),
    path("races/<str:code>/leave/", Leave.as_view()),
    path("races/<str:code>/remove/", Remove.as_view()),
    path("races/<str:code>/let-in/", LetIn.as_view()),
    path("races/<str:code>/ready/", Ready.as_view()),
    path("races/<str:code>/start/", Start.as_view()),
    path("races/<str:code>/game/", OwnGame.as_view()),
    path("races/<str:code>/moves/", Moves.as_view()),
    path("races/<str:code>/resign/", Resign.as_view()),
    path("races/<str:code>/record/", RaceRecord.as_view()),
    path("races/<str:code>/replay/", Replay.as_view()),
    path("races/", Races.as_view()),
]
