"""The sockets: frames are queued as they come, and one task answers them in order.

So moves that were sent without waiting share a transaction, and a move that has arrived is stored
even if the socket closes right behind it.
"""

import asyncio
import logging
import time
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.clients import Client, browser_in
from accounts.sockets import header
from emperor_site.common import metrics, refusals, steady
from emperor_site.common.addresses import site_url
from emperor_site.common.json_data import moment
from games.races.moves import NumberedMove, Resignation, SentMoves
from games.races.pending import pending_moves
from games.races.state import GameState

from . import messages
from .hub import Hub
from .messages import Look, MessageQueue, Refused, Request, encode
from .race_room import RaceRoom
from .room import Room
from .viewer import Viewer

logger = logging.getLogger(__name__)


class RoomConsumer(AsyncWebsocketConsumer):
    """Follows one room, and answers `ping`."""

    scope: Any
    room: Room

    def __init__(self, room_class: type[Room]) -> None:
        super().__init__()
        self.room_class = room_class
        self.queue = MessageQueue()
        self.is_open = True
        self.cleanup = ExitStack()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self.hub: Hub = scope["hub"]
        # Channels' own loop makes a task for every message, and visits a shared thread to close
        # database connections that we never open. One slow query there would stall every socket.
        with self.cleanup, suppress(StopConsumer), translation.override(language_of(scope)):
            while True:
                if len(self.queue) > 1:  # let the waiting frames be answered before more are read
                    await asyncio.sleep(0)
                message = await receive()
                await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope = self.scope
        query = parse_qs(scope["query_string"].decode("latin-1"))
        self.credential = None if "spectator" in query.get("as", []) else scope["credential"]
        site = site_url("https" if scope["scheme"] == "wss" else "http", header(scope, b"host"))
        self.address = scope["client"][0]
        client = Client(
            self.credential and self.credential.user_id,
            self.address,
            browser_in(parse_cookie(header(scope, b"cookie"))),
            by_token=bool(self.credential and self.credential.token_digest),
        )
        self.viewer = Viewer(client, site)
        self.viewer.takes_the_start_as_changes = "changes" in query.get("start", [])
        self.viewer.takes_chat_frames = "changes" in query.get("chat", [])
        self.viewer.takes_changed_rows = "changes" in query.get("lists", [])
        self.viewer.takes_short_lists = "short" in query.get("lists", [])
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
            self.queue.put(*message if isinstance(message, list) else [message])
        except refusals.RateLimited as refusal:
            logger.info("Closed a socket from %s that flooded.", self.address)
            self.refuse_and_close(refusal)

    async def disconnect(self, code: int) -> None:
        self.is_open = False
        self.delivering.cancel()
        self.queue.arrived.set()
        await self.answering

    async def answer_all(self) -> None:
        viewer, room_class, until_closed = self.viewer, self.room_class, self.cleanup.enter_context
        try:
            audience = self.hub.audience
            # On a private site, even a spectator's socket lasts only while they are signed in.
            credential = self.scope["credential"] if settings.PRIVATE else self.credential
            until_closed(audience.admit(viewer, self.address, credential, room_class.kind))
            key = room_class.key_for(viewer.user_id, **self.scope["url_route"]["kwargs"])
            self.room = until_closed(self.hub.room(room_class, key))
            self.cleanup.callback(self.room.viewers.discard, viewer)
            await self.enter()
            while self.is_open or self.queue:
                await self.queue.arrived.wait()
                self.queue.arrived.clear()
                while self.queue:
                    await self.answer_next()
        except refusals.Refusal as refusal:
            self.refuse_and_close(refusal)
        except refusals.DATABASE_FAULTS as fault:
            self.refuse_and_close(refusals.Unavailable.because(fault))
        finally:
            viewer.close(messages.UNAVAILABLE)

    async def enter(self) -> None:
        await self.room.show(self.viewer)

    async def answer_next(self) -> None:
        """Answer the first message in the queue, and take it out."""
        if self.queue.popleft() is Request.PING:
            self.pong()
        else:
            self.send_error(
                refusals.Invalid(_("This socket takes only `ping`, and not too often."))
            )

    def pong(self) -> None:
        notice = {"maintenance": self.hub.maintenance} if self.hub.maintenance else {}
        self.viewer.send(encode("pong", now=moment(steady.now()), **notice))

    def refuse_and_close(self, refusal: refusals.Refusal) -> None:
        self.send_error(refusal)
        self.viewer.close(4000 + refusal.status)

    def send_error(self, refusal: refusals.Refusal, **fields: object) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.viewer.send(encode("error", **refusal.as_json(), **fields))


def language_of(scope: Any) -> str:
    """The one that `LocaleMiddleware` would choose for the handshake."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return translation.get_language_from_request(request)


class RaceConsumer(RoomConsumer):
    room: RaceRoom
    refused_seq: int | None = None  # later moves counted on that one, so they are refused too

    def __init__(self) -> None:
        super().__init__(RaceRoom)

    async def enter(self) -> None:
        self.cleanup.enter_context(pending_moves.track(self.room.key, self.queue.times))
        await super().enter()

    async def answer_next(self) -> None:
        match self.queue[0]:
            case NumberedMove(seq=seq) | Resignation(seq=seq) if seq > (self.refused_seq or seq):
                reason = _("Move %(seq)d was refused, so this one has no board to go on.")
                self.refuse(refusals.OutOfStep(reason, seq=self.refused_seq), seq)
            case NumberedMove() | Resignation():
                await self.play_waiting_moves()
                return
            case Refused(refusal, seq, is_move):
                self.refuse(refusal, seq)
                if is_move and seq is not None and seq > 0 and self.viewer.game:
                    self.refused_seq = min(seq, self.refused_seq or seq)
            case Look(players):
                self.room.look(self.viewer, players)
            case Request.SYNC:
                await self.sync()
            case Request.PING:
                self.pong()
        self.queue.popleft()

    async def sync(self) -> None:
        try:
            await self.room.show(self.viewer)
            self.refused_seq = None
        except refusals.DATABASE_FAULTS as fault:
            self.refuse(refusals.Unavailable.because(fault))

    async def play_waiting_moves(self) -> None:
        """Have the moves at the head of the queue judged, up to the first that is refused."""
        viewer, queue = self.viewer, self.queue
        if viewer.user_id is None:
            self.refuse(refusals.NotSignedIn(), queue.pop_move().seq)
            return
        self.refused_seq = None
        sent = SentMoves(self.room.key, viewer.user_id, *queue.leading_moves())
        verdict = await self.hub.writer.play(sent)
        for game in verdict.accepted:
            viewer.send(encode("ack", seq=queue.pop_move().seq, game=viewer.show_game(game)))
        if verdict.refusal:
            seq = queue.pop_move().seq
            self.refuse(verdict.refusal, seq, verdict.game)
            if not isinstance(verdict.refusal, refusals.NotSeated):
                self.refused_seq = seq

    def refuse(
        self, refusal: refusals.Refusal, seq: int | None = None, game: GameState | None = None
    ) -> None:
        fields: dict[str, object] = {} if seq is None else {"seq": seq}
        if isinstance(refusal, refusals.OutOfStep) and (state := self.room.state):
            own = game or state.game_of(state.seat_of(self.viewer.user_id))
            fields["game"] = self.viewer.show_game(own)
        self.send_error(refusal, **fields)
