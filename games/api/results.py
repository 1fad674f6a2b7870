"""What comes after a race."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import CostlyReads, answers
from emperor_site.common.fields import validated
from games import actions, visibility
from games.actions.lifecycle import settled_race
from games.state import chain_of, summarised, summary_of

from .base import RaceView, answers_with_race
from .requests import PlayerSerializer, QueuedSerializer, ReportSerializer
from .responses import RecordSerializer, ReplaySerializer, ReviewSerializer, SeriesSerializer


class Record(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(RecordSerializer))
    def get(self, request: Request, code: str) -> Response:
        """A finished race as a file, which `emperor verify` checks."""
        return Response(visibility.record(actions.current_race(code), request.user.pk))


class Replay(RaceView):
    throttle_classes = [CostlyReads]

    @extend_schema(responses=answers(ReplaySerializer))
    def get(self, request: Request, code: str) -> Response:
        """The boards of a finished race, move by move."""
        return Response(visibility.replay(actions.current_race(code), request.user.pk))


class Review(RaceView):
    @extend_schema(parameters=[PlayerSerializer], responses=answers(ReviewSerializer))
    def get(self, request: Request, code: str) -> Response:
        """How long a player's game could still be won, and how. Ask again until it is done."""
        player = validated(PlayerSerializer, request.query_params)["player"]
        return Response(visibility.review(actions.current_race(code), request.user.pk, player))

    @extend_schema(request=PlayerSerializer, responses=answers(ReviewSerializer))
    def post(self, request: Request, code: str) -> Response:
        """Have a game of a finished race reviewed. It is worked out once."""
        state = actions.current_race(code)
        player = validated(PlayerSerializer, request.data)["player"]
        actions.request_review(visibility.game_to_review(state, self.user.pk, player), self.user)
        return Response(visibility.review(state, self.user.pk, player))


class Report(RaceView):
    @answers_with_race(ReportSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Ask the moderators to look at a game of a finished race."""
        state, body = actions.current_race(code), validated(ReportSerializer, request.data)
        game = visibility.finished_game(state, self.user.pk, body["player"])
        actions.report_game(game, self.user, body["reason"])
        return Response(self.show(state))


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
        race = settled_race(code)
        chain = {one.pk: summary_of(one) for one in summarised(chain_of(race))}
        return Response(visibility.series(list(chain.values()), chain[race.pk]))
