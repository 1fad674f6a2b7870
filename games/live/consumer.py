"""The socket of a race."""

import asyncio
import logging
import time
from contextlib import ExitStack, suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict
from django.utils import timezone

from accounts.authentication import header
from emperor_site.common import metrics, refusals
from emperor_site.common.addresses import site_url
from emperor_site.common.json_data import moment
from emperor_site.common.limits import network_of
from games.models import Race
from games.races import arrivals
from games.races.moves import SentMoves, Turn
from games.races.state import GameState

from . import messages
from .hub import Hub
from .messages import Inbox, Look, Refused, Request, Resignation, encode
from .viewer import Viewer

logger = logging.getLogger(__name__)


class RaceConsumer(AsyncWebsocketConsumer):
    """Frames are queued as they come, and one task answers them in order.

    So moves that were sent without waiting share a transaction, and a move that has arrived is
    stored even if the socket closes right behind it.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.hub: Hub = scope["hub"]
        self.inbox = Inbox()
        self.is_open = True
        self.refused_seq: int | None = None
        self.cleanup = ExitStack()
        self.scope, self.base_send = scope, send
        # Channels' own loop makes a task for every message, and visits a shared thread to close
        # database connections that we never open. One slow query there would stall every socket.
        with self.cleanup, suppress(StopConsumer):
            while True:
                if len(self.inbox) > 1:  # let the waiting frames be answered before more are read
                    await asyncio.sleep(0)
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        as_spectator = QueryDict(scope["query_string"]).get("as") == "spectator"
        credential = self.credential = None if as_spectator else scope["credential"]
        scheme = "https" if scope["scheme"] == "wss" else "http"
        site = site_url(scheme, header(scope, b"host"))
        self.viewer = Viewer(credential and credential.user_id, site)
        self.address = network_of(scope["client"][0])
        await self.accept()  # even to refuse it, since a browser is told nothing of a handshake
        self.answering = asyncio.create_task(self.answer_all())
        self.delivering = asyncio.create_task(self.viewer.deliver(self.base_send))
        for task in (self.answering, self.delivering):
            self.cleanup.callback(task.cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer.close_code:
            return
        if len(bytes_data or (text_data or "").encode(errors="replace")) > messages.MAX_FRAME_BYTES:
            self.viewer.close(messages.TOO_LARGE)
            return
        message = messages.parse(text_data)
        if message is Request.PING or self.viewer.heard_at:
            self.viewer.heard_at = time.monotonic()
        try:
            self.inbox.put(*message if isinstance(message, list) else [message])
        except refusals.RateLimited as refusal:
            logger.info("Closed a socket from %s that flooded.", self.address)
            self.turn_away(refusal)

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        self.delivering.cancel()
        self.inbox.arrived.set()
        await self.answering

    async def answer_all(self) -> None:
        try:
            await self.enter_room()
            while self.is_open or self.inbox:
                await self.inbox.arrived.wait()
                self.inbox.arrived.clear()
                while self.inbox:
                    await self.answer_next()
        except refusals.Refusal as refusal:
            self.turn_away(refusal)
        except refusals.DATABASE_FAULTS as fault:
            self.turn_away(refusals.Unavailable.because(fault))
        finally:
            self.viewer.close(messages.UNAVAILABLE)

    async def enter_room(self) -> None:
        scope: Any = self.scope
        enter = self.cleanup.enter_context
        enter(self.hub.audience.admit(self.viewer, self.address, self.credential))
        code = Race.tidy_code(scope["url_route"]["kwargs"]["code"])
        enter(arrivals.awaited(code, self.inbox.first_arrival))
        self.room = enter(self.hub.room(code))
        self.cleanup.callback(self.room.dismiss, self.viewer)
        await self.room.show(self.viewer)

    async def answer_next(self) -> None:
        match self.inbox[0]:
            case Turn(seq=seq) | Resignation(seq=seq) if seq > (self.refused_seq or seq):
                reason = f"Move {self.refused_seq} was refused, so this one has no board to go on."
                self.refuse(refusals.OutOfStep(reason), seq)
            case Turn():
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
                self.viewer.send(encode("pong", now=moment(timezone.now())))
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

    def turn_away(self, refusal: refusals.Refusal) -> None:
        self.refuse(refusal)
        self.viewer.close(4000 + refusal.status)

    def refuse(
        self, refusal: refusals.Refusal, seq: int | None = None, game: GameState | None = None
    ) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        fields = refusal.as_json()
        if seq is not None:
            fields["seq"] = seq
        if isinstance(refusal, refusals.OutOfStep):
            fields["game"] = self.viewer.show_game(game or self.room.game_of(self.viewer))
        self.viewer.send(encode("error", **fields))
