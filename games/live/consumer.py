"""The socket of a race."""

import asyncio
import time
from collections import deque
from itertools import takewhile
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from accounts.authentication import header
from emperor_site.addresses import site_url
from emperor_site.refusals import NotSeated, NotSignedIn, OutOfStep, Refusal, Unavailable
from games import visibility
from games.actions import Run, Turn
from games.models import Race
from games.state import GameState, NoSuchRace

from . import messages
from .hub import Hub
from .messages import Message, Refused, Request, encode
from .viewer import Viewer

MAX_UNANSWERED = 1024  # twice what the protocol promises a client


class RaceConsumer(AsyncWebsocketConsumer):
    """Frames are queued as they come, and one task answers them in order.

    So moves that were sent without waiting share a transaction, and a move that has arrived is
    stored even if the socket closes right behind it.
    """

    channel_layer_alias = None  # type: ignore[assignment]  # the hub listens once, for all sockets

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.hub = Hub.running()
        scheme = "https" if scope.get("scheme") == "wss" else "http"
        self.viewer = Viewer(scope["user"].pk, site_url(scheme, header(scope, b"host")))
        self.inbox: deque[Message] = deque()
        self.arrived = asyncio.Event()
        self.is_open = True
        self.refused_seq: int | None = None
        self.tasks: list[asyncio.Task[None]] = []
        with self.hub.room(Race.tidy_code(scope["url_route"]["kwargs"]["code"])) as self.room:
            try:
                await super().__call__(scope, receive, send)
            finally:
                for task in self.tasks:
                    task.cancel()
                self.room.dismiss(self.viewer)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own visits a shared thread for every message, to close database connections
        # that this consumer never opens. One slow query there would stall every socket.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        await self.accept()
        self.delivering = asyncio.create_task(self.viewer.deliver(self.base_send))
        self.answering = asyncio.create_task(self.answer_all())
        self.tasks = [self.delivering, self.answering]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        size = len(bytes_data or (text_data or "").encode(errors="surrogatepass"))
        if size > messages.MAX_FRAME_BYTES:
            self.viewer.close(messages.TOO_LARGE)
        elif len(self.inbox) >= MAX_UNANSWERED:
            self.viewer.close(messages.TOO_MUCH)
        elif not self.viewer.close_code:
            self.inbox.append(messages.parse(text_data))
            if self.inbox[-1] is Request.PING or self.viewer.heard_at:
                self.viewer.heard_at = time.monotonic()
            self.arrived.set()

    async def disconnect(self, code: int) -> None:
        if self.tasks:
            self.is_open = False
            self.delivering.cancel()
            self.arrived.set()
            await self.answering

    async def answer_all(self) -> None:
        try:
            await self.room.show(self.viewer)
            while self.is_open or self.inbox:
                await self.arrived.wait()
                self.arrived.clear()
                while self.inbox:
                    await self.answer_next()
        except NoSuchRace as refusal:
            self.refuse(refusal)
            self.viewer.close(messages.NOT_FOUND)
        except (OperationalError, InterfaceError):
            self.refuse(Unavailable())
        finally:
            self.viewer.close(messages.UNAVAILABLE)

    async def answer_next(self) -> None:
        match self.inbox[0]:
            case Turn(seq=seq) if self.refused_seq is not None and seq > self.refused_seq:
                reason = f"Move {self.refused_seq} was refused, so this one has no board to go on."
                self.refuse(OutOfStep(reason), seq)
            case Turn():
                await self.play_run()
                return
            case Refused(refusal, seq, is_move):
                self.refuse(refusal, seq)
                if is_move and seq is not None and seq > 0 and self.viewer.game:
                    self.refused_seq = min(seq, self.refused_seq or seq)
            case Request.PING:
                self.viewer.send(encode("pong", now=visibility.moment(timezone.now())))
            case Request.SYNC:
                await self.sync()
        self.inbox.popleft()

    async def sync(self) -> None:
        try:
            await self.room.show(self.viewer)
            self.refused_seq = None
        except (OperationalError, InterfaceError):
            self.refuse(Unavailable())

    async def play_run(self) -> None:
        """Have the moves at the head of the inbox judged, up to the first that is refused."""
        viewer = self.viewer
        if viewer.user_id is None:
            self.refuse(NotSignedIn(), self.next_turn().seq)
            return
        turns = cast(list[Turn], list(takewhile(lambda m: isinstance(m, Turn), self.inbox)))
        self.refused_seq = None
        viewer.is_moving = True
        verdict = await self.hub.writer.play(Run(self.room.code, viewer.user_id, turns))
        viewer.is_moving = False

        for game in verdict.accepted:
            viewer.send(encode("ack", seq=self.next_turn().seq, game=viewer.show_game(game)))
        if verdict.refusal:
            seq = self.next_turn().seq
            self.refuse(verdict.refusal, seq, verdict.game)
            if not isinstance(verdict.refusal, NotSeated):
                self.refused_seq = seq
        self.room.catch_up(viewer)

    def next_turn(self) -> Turn:
        return cast(Turn, self.inbox.popleft())

    def refuse(
        self, refusal: Refusal, seq: int | None = None, game: GameState | None = None
    ) -> None:
        fields = refusal.as_json()
        if seq is not None:
            fields["seq"] = seq
        if isinstance(refusal, OutOfStep):
            fields["game"] = self.viewer.show_game(game or self.room.game_of(self.viewer))
        self.viewer.send(encode("error", **fields))
