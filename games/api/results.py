"""What comes after a race."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.api.errors import answers
from emperor_site.api.fields import validated
from emperor_site.api.throttles import CostlyReads
from games import actions, visibility
from games.state import chain_of, summarised, summary_of

from .base import RaceView, answers_with_race
from .requests import QueuedSerializer
from .responses import RecordSerializer, ReplaySerializer, SeriesSerializer


class Record(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(RecordSerializer))
    def get(self, request: Request, code: str) -> Response:
        """A finished race as a file, which `emperor verify` checks."""
        return Response(visibility.record(actions.current_race(code)))


class Replay(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(ReplaySerializer))
    def get(self, request: Request, code: str) -> Response:
        """The boards of a finished race, move by move."""
        return Response(visibility.replay(actions.current_race(code)))


class Rematch(RaceView):
    @answers_with_race()
    def post(self, request: Request, code: str) -> Response:
        """The next race, with you seated unless it has started. Everyone gets the same one."""
        return self.answer(actions.rematch(code, self.user))


class Queue(RaceView):
    @answers_with_race(QueuedSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Say whether you want a seat in the rematch of a race that began without you."""
        body = validated(QueuedSerializer, request.data)
        return self.answer(actions.set_queued(code, self.user, **body))


class Series(RaceView):
    @extend_schema(responses=answers(SeriesSerializer))
    def get(self, request: Request, code: str) -> Response:
        """The chain of rematches that this race is in, and its table of points."""
        state = actions.current_race(code)
        chain = [summary_of(race) for race in summarised(chain_of(state.race))]
        return Response(visibility.series(chain, state))
