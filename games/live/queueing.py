"""What all our sockets do: take frames in, answer them in order, and refuse."""

import asyncio
import logging
import time
from contextlib import ExitStack, suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict

from accounts.authentication import header
from emperor_site.common import metrics, refusals, steady
from emperor_site.common.addresses import site_url
from emperor_site.common.json_data import moment
from emperor_site.common.limits import network_of

from . import messages
from .hub import Hub
from .messages import Inbox, Request, encode
from .viewer import Viewer

logger = logging.getLogger(__name__)


class QueueingConsumer(AsyncWebsocketConsumer):
    """Frames are queued as they come, and one task answers them in order.

    So moves that were sent without waiting share a transaction, and a move that has arrived is
    stored even if the socket closes right behind it.
    """

    kind: str  # of what it follows. Limits count each kind of socket for itself

    async def enter(self) -> None:
        """Begin to follow it. What must be undone goes on `cleanup`."""
        raise NotImplementedError

    async def answer_next(self) -> None:
        """Answer what is first in the inbox, and take it out."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.hub: Hub = scope["hub"]
        self.inbox = Inbox()
        self.is_open = True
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
            admitted = self.hub.audience.admit(
                self.viewer, self.address, self.credential, self.kind
            )
            self.cleanup.enter_context(admitted)
            await self.enter()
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

    def pong(self) -> None:
        self.viewer.send(encode("pong", now=moment(steady.now())))

    def turn_away(self, refusal: refusals.Refusal) -> None:
        self.send_error(refusal)
        self.viewer.close(4000 + refusal.status)

    def send_error(self, refusal: refusals.Refusal, **fields: object) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.viewer.send(encode("error", **refusal.as_json(), **fields))
