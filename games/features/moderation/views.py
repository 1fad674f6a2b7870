from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Text, validated
from games.races import visibility
from games.races.api import RaceView, described
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer

from .actions import report_game


class ReportSerializer(PlayerSerializer):
    reason = Text()


class Report(RaceView):
    @described(body=ReportSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Ask the moderators to look at a game of a finished race."""
        state, body = current_race(code), validated(ReportSerializer, request.data)
        game = visibility.finished_game(state, self.user.pk, body["player"])
        report_game(game, self.user, body["reason"])
        return Response(self.show(state))
