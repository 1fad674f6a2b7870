"""What the routes of a race share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from drf_spectacular.utils import extend_schema
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.models import User
from emperor_site.common.addresses import site_of
from emperor_site.common.api import answers
from games import actions, visibility
from games.models import Race
from games.state import Summary

from .responses import RaceSerializer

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
        return Response(self.show(actions.current_race(race.code)), status)
