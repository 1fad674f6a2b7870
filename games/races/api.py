"""The core's views in the REST API, and the base that features build theirs on."""

from collections.abc import Callable
from inspect import getdoc
from typing import Any, TypeVar, cast

from django.http import HttpResponseBase
from django.urls import URLPattern, path
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.authentication import TokenAuthentication
from accounts.clients import Client
from accounts.models import User
from emperor_site.common.addresses import site_of
from emperor_site.common.api import CostlyReads, answers, validated
from emperor_site.common.http import plain_or_gzipped
from emperor_site.common.paging import CURSOR, page_of
from games.models import Race

from . import serializers, visibility
from .accesses import announce_if_running
from .boards import Packed
from .chat import say
from .moves import no_game
from .reading import current_race, current_row, listed_races, state_of, summary_of
from .series import series_file
from .settings import change_settings, create_race
from .state import Summary

View = TypeVar("View", bound=Callable[..., Any])


def described(
    answer: Any = serializers.RaceSerializer, body: Any = None, status: Any = 200, **more: Any
) -> Callable[[View], View]:
    """Describes a route's response and request body in the schema."""
    return extend_schema(request=body, responses=answers(answer, status), **more)


class RaceView(APIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @property
    def client(self) -> Client:
        by_token = isinstance(self.request.successful_authenticator, TokenAuthentication)
        return Client.of(self.request, self.request.user.pk, by_token=by_token)

    def show(self, summary: Summary) -> dict[str, Any]:
        is_allowed = visibility.may_see_private_links(summary, self.request.user.pk)
        return visibility.race(summary, site_of(self.request), with_private_links=is_allowed)

    def answer(self, race: Race, status: int = 200) -> Response:
        return Response(self.show(current_race(race.code)), status)


class SignedInView(RaceView):
    permission_classes = [IsAuthenticated]  # for reading too


def action_route(
    name: str, action: Callable[..., Race], body: type[Serializer[Any]] | None = None
) -> URLPattern:
    """`POST races/{code}/{name}/`, which calls `action(code, user, **body)` and shows its race.

    The action's docstring describes the route in the API's schema.
    """

    class Action(RaceView):
        @described(body=body, description=getdoc(action))
        def post(self, request: Request, code: str) -> Response:
            fields = validated(body, request.data) if body else {}
            return self.answer(action(code, self.user, **fields))

    return path(f"api/v1/races/<str:code>/{name}/", Action.as_view())


class Races(RaceView):
    @described(
        serializers.RaceListSerializer,
        operation_id="races_list",
        parameters=[serializers.FilterSerializer, CURSOR],
    )
    def get(self, request: Request) -> Response:
        """The listed races, newest first."""
        races = listed_races().filter(
            **validated(serializers.FilterSerializer, request.query_params)
        )
        return page_of(races, request, lambda race: self.show(summary_of(race)))

    @described(body=serializers.NewRaceSerializer, status=201)
    def post(self, request: Request) -> Response:
        """Make a race. You host it, and are seated."""
        settings = validated(serializers.NewRaceSerializer, request.data)
        return self.answer(create_race(self.user, **settings), 201)


class RaceDetail(RaceView):
    @described()
    def get(self, request: Request, code: str) -> Response:
        """A race, for whoever has its code."""
        state = current_race(code)
        announce_if_running(state.race, self.client)
        return Response(self.show(state))

    @described(body=serializers.SettingsSerializer)
    def patch(self, request: Request, code: str) -> Response:
        """Change settings in the lobby, which clears everyone's `ready`. For the host."""
        settings = validated(serializers.SettingsSerializer, request.data)
        return self.answer(change_settings(code, self.user, **settings))


class OwnGame(SignedInView):
    @described(serializers.GameSerializer)
    def get(self, request: Request, code: str) -> Response:
        """Your game."""
        state = current_race(code)
        seat = state.seat_of(self.user.pk)
        if seat is None or seat.game is None:
            raise no_game(state.race, is_seated=seat is not None)
        announce_if_running(state.race, self.client)
        return Response(visibility.game(state_of(state.race, seat.game)))


class Chat(RaceView):
    @described(serializers.ChatSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What has been said lately, as far as you may read it."""
        state = current_race(code)
        return Response(visibility.chat(state, visibility.reader(state, request.user.pk)))

    @described(serializers.ChatSerializer, serializers.TextSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say something."""
        say(code, self.user, **validated(serializers.TextSerializer, request.data))
        return self.get(request, code)


class Series(RaceView):
    @described(serializers.SeriesSerializer)
    def get(self, request: Request, code: str) -> HttpResponseBase:
        """The chain of rematches that this race is in, and its table of points."""
        return _send(request, series_file(current_row(code), request.user.pk))


class RaceRecord(RaceView):
    throttle_classes = [CostlyReads]

    @described(serializers.RecordSerializer)
    def get(self, request: Request, code: str) -> HttpResponseBase:
        """A finished race as a file, which `emperor verify` checks."""
        return _send(request, visibility.record_file(current_race(code), request.user.pk))


class Replay(RaceView):
    throttle_classes = [CostlyReads]

    @described(serializers.ReplaySerializer)
    def get(self, request: Request, code: str) -> HttpResponseBase:
        """The boards of a finished race, move by move."""
        return _send(request, visibility.replay_file(current_race(code), request.user.pk))


def _send(request: Request, file: Packed) -> HttpResponseBase:
    """A client may cache the file, but must revalidate it, because access to it can change."""
    etag = f'W/"{file.digest}"'
    response = plain_or_gzipped(request, file.plain, file.gzipped, "application/json")
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return get_conditional_response(request, etag, response=response) or response
