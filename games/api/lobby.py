"""Finding, making and starting races."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import answers
from emperor_site.common.fields import validated
from emperor_site.common.paging import page_of
from games import actions
from games.state import listed_races, summary_of

from .base import RaceView, answers_with_race
from .requests import (
    FilterSerializer,
    LevelSerializer,
    NewRaceSerializer,
    PlayerSerializer,
    ReadySerializer,
    RemovalSerializer,
    SettingsSerializer,
    VariantSerializer,
)
from .responses import RaceListSerializer, RaceSerializer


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
        return self.answer(actions.create_race(self.user, **settings), 201)


class RaceDetail(RaceView):
    @answers_with_race()
    def get(self, request: Request, code: str) -> Response:
        """A race, for whoever has its code."""
        return Response(self.show(actions.current_race(code)))

    @answers_with_race(SettingsSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """Change settings in the lobby, which clears everyone's `ready`. For the host."""
        settings = validated(SettingsSerializer, request.data)
        return self.answer(actions.change_settings(code, self.user, **settings))


class Join(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Take a seat. Joining twice is one seat."""
        return self.answer(actions.join_race(code, self.user))


class Leave(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Give up your seat in the lobby. The last one out cancels the race."""
        return self.answer(actions.leave_race(code, self.user))


class Ready(RaceView):
    @answers_with_race(ReadySerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say whether you are ready. The race starts when two or more are seated, and all are."""
        ready = validated(ReadySerializer, request.data)["ready"]
        return self.answer(actions.set_ready(code, self.user, ready))


class Start(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """Start the countdown, whoever is ready. For the host."""
        return self.answer(actions.start_race(code, self.user))


class Remove(RaceView):
    @answers_with_race(RemovalSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Free another player's seat in the lobby, and perhaps keep them out. For the host."""
        body = validated(RemovalSerializer, request.data)
        return self.answer(actions.remove_player(code, self.user, **body))


class LetIn(RaceView):
    @answers_with_race(PlayerSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Stop keeping someone out. For the host."""
        body = validated(PlayerSerializer, request.data)
        return self.answer(actions.let_in(code, self.user, **body))


class Bots(RaceView):
    @answers_with_race(LevelSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Seat a bot. For the host."""
        body = validated(LevelSerializer, request.data)
        return self.answer(actions.add_bot(code, self.user, **body))


class DailyTry(RaceView):
    @answers_with_race(VariantSerializer)
    def post(self, request: Request) -> Response:
        """Your one try at today's deal. The first call starts it."""
        body = validated(VariantSerializer, request.data)
        return self.answer(actions.play_daily(self.user, **body))
