"""Moving and resigning over REST. They take the same way as a socket's moves."""

from contextlib import suppress

from asgiref.sync import async_to_sync
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common import steady
from emperor_site.common.api import answers
from emperor_site.common.refusals import DATABASE_FAULTS, OutOfStep
from games.models import Race
from games.races import serializers, visibility
from games.races.accesses import announce_access
from games.races.api import RaceView, described
from games.races.locking import advance, catch_up
from games.races.moves import NumberedMove, Resignation, SentMoves, Verdict, play_moves
from games.races.reading import current_race
from games.races.seating import update_seen_at


class MoveView(RaceView):
    def play(self, code: str, move: NumberedMove | Resignation) -> Verdict:
        scope = getattr(self.request, "scope", {})
        arrived = scope.get("arrived") or steady.now()
        sent = SentMoves(code, self.user.pk, [move], [arrived])
        if "hub" not in scope:  # Django's test client runs no worker
            return play_moves([sent])[0]
        # At once, since other requests wait for this one's slot.
        verdict: Verdict = async_to_sync(scope["hub"].writer.play)(sent, at_once=True)
        return verdict


class Moves(MoveView):
    @extend_schema(
        request=serializers.TurnSerializer,
        responses={**answers(serializers.GameSerializer), 409: serializers.MoveRefusalSerializer},
    )
    def post(self, request: Request, code: str) -> Response:
        """Make a move. It is stored when the answer comes."""
        code = Race.tidy_code(code)
        verdict = self.play(code, NumberedMove.parse(request.data))
        if verdict.accepted:  # a player without a socket counts as present when they move
            announce_access(code, [self.client])
            with suppress(*DATABASE_FAULTS):
                update_seen_at(self.user.seats.filter(race__code=code))
                if not verdict.accepted[-1].is_playing:
                    advance(code)
        game = verdict.game and visibility.game(verdict.game)
        if isinstance(verdict.refusal, OutOfStep):
            return Response({**verdict.refusal.as_json(), "game": game}, OutOfStep.status)
        if verdict.refusal:
            raise verdict.refusal
        return Response(game)


class Resign(MoveView):
    @described()
    def post(self, request: Request, code: str) -> Response:
        """End your game, and keep your best."""
        code = Race.tidy_code(code)
        if refusal := self.play(code, Resignation()).refusal:
            raise refusal
        catch_up(code)
        return Response(self.show(current_race(code)))
