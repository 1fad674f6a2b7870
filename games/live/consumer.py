"""The socket of a race."""

from typing import Any

from emperor_site.common import refusals
from games.models import Race
from games.races import arrivals
from games.races.moves import NumberedMove, SentMoves
from games.races.state import GameState

from .messages import Look, Refused, Request, Resignation, encode
from .queueing import QueueingConsumer


class RaceConsumer(QueueingConsumer):
    kind = "race"
    refused_seq: int | None = None

    async def enter(self) -> None:
        scope: Any = self.scope
        enter = self.cleanup.enter_context
        code = Race.tidy_code(scope["url_route"]["kwargs"]["code"])
        enter(arrivals.awaited(code, self.inbox.first_arrival))
        self.room = enter(self.hub.room(code))
        self.cleanup.callback(self.room.dismiss, self.viewer)
        await self.room.show(self.viewer)

    async def answer_next(self) -> None:
        match self.inbox[0]:
            case NumberedMove(seq=seq) | Resignation(seq=seq) if seq > (self.refused_seq or seq):
                reason = f"Move {self.refused_seq} was refused, so this one has no board to go on."
                self.refuse(refusals.OutOfStep(reason), seq)
            case NumberedMove():
                await self.play_waiting_moves()
                return
            case Resignation(seq):
                await self.resign(seq)
            case Refused(refusal, seq, is_move):
                self.refuse(refusal, seq)
                if is_move and seq is not None and seq > 0 and self.viewer.game:
                    self.refused_seq = min(seq, self.refused_seq or seq)
            case Look(players):
                self.room.look(self.viewer, players)
            case Request.PING:
                self.pong()
            case Request.SYNC:
                await self.sync()
        self.inbox.popleft()

    async def sync(self) -> None:
        try:
            await self.room.show(self.viewer)
            self.refused_seq = None
        except refusals.DATABASE_FAULTS as fault:
            self.refuse(refusals.Unavailable.because(fault))

    async def resign(self, seq: int) -> None:
        try:
            await self.hub.resign(self.room.code, self.viewer.user_id)
            await self.room.show(self.viewer)
        except refusals.Refusal as refusal:
            self.refuse(refusal, seq)
        except refusals.DATABASE_FAULTS as fault:
            self.refuse(refusals.Unavailable.because(fault), seq)
        else:
            self.viewer.send(encode("ack", seq=seq, game=self.viewer.show_game(None)))

    async def play_waiting_moves(self) -> None:
        """Have the moves at the head of the inbox judged, up to the first that is refused."""
        viewer = self.viewer
        if viewer.user_id is None:
            self.refuse(refusals.NotSignedIn(), self.inbox.pop_turn().seq)
            return
        sent = SentMoves(self.room.code, viewer.user_id, *self.inbox.leading_turns())
        self.refused_seq = None
        viewer.is_moving = True
        verdict = await self.hub.writer.play(sent)
        viewer.is_moving = False

        for game in verdict.accepted:
            viewer.send(encode("ack", seq=self.inbox.pop_turn().seq, game=viewer.show_game(game)))
        if verdict.refusal:
            seq = self.inbox.pop_turn().seq
            self.refuse(verdict.refusal, seq, verdict.game)
            if not isinstance(verdict.refusal, refusals.NotSeated):
                self.refused_seq = seq
        self.room.catch_up(viewer)

    def refuse(
        self, refusal: refusals.Refusal, seq: int | None = None, game: GameState | None = None
    ) -> None:
        fields: dict[str, object] = {} if seq is None else {"seq": seq}
        if isinstance(refusal, refusals.OutOfStep):
            fields["game"] = self.viewer.show_game(game or self.room.game_of(self.viewer))
        self.send_error(refusal, **fields)
