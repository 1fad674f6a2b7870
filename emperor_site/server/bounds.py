"""Daphne buffers without limit whatever a client sends, or fails to read. These classes do not."""

import asyncio
from functools import lru_cache
from typing import Any

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from emperor_site.common import limits

MAX_UNREAD_FRAMES = 64  # then we stop reading, until the application has caught up
ACCEPTED_AT_ONCE = 4
HANDSHAKE_PAUSE = 0.001
MAX_DRAINED_BYTES = 16 * 1024 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A socket with back-pressure both ways: it is its transport's "producer"."""

    _has_kept_up = True

    def connectionMade(self) -> None:
        super().connectionMade()
        self.writable = asyncio.Event()
        self.writable.set()
        self._give_up: asyncio.TimerHandle | None = None
        self._is_paused = False
        self._small_frames = limits.FRAMES.bucket()
        self.transport.unregisterProducer()  # the HTTP channel that the socket began as
        self.transport.registerProducer(self, True)
        # Its result would be this socket: a cycle, which only a full garbage collection frees.
        self.is_closed.addCallback(lambda socket: None)

    @property
    def is_closing(self) -> bool:
        return self.state in (self.STATE_CLOSING, self.STATE_CLOSED)

    def pauseProducing(self) -> None:
        """The client is not reading what we write."""
        if self.writable.is_set():
            self.writable.clear()
            loop = asyncio.get_event_loop()
            self._give_up = loop.call_later(limits.READING_SECONDS, self.dropConnection, True)
            self._pause_reading()

    def resumeProducing(self) -> None:
        self.writable.set()
        if self._give_up:
            self._give_up.cancel()

    stopProducing = resumeProducing

    def dropConnection(self, abort: bool = False) -> None:
        self.transport.unregisterProducer()  # or the transport would wait for more from us
        super().dropConnection(abort or not self.writable.is_set())
        self.resumeProducing()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if self.application_queue.qsize() > MAX_UNREAD_FRAMES:
            self._pause_reading()

    def onFrameBegin(self) -> None:
        # The application never sees pings, pongs or fragments, so it cannot count them.
        frame = self.current_frame
        if (frame.opcode > 8 or not frame.fin) and self._small_frames.take():
            self.dropConnection(abort=True)
        super().onFrameBegin()

    def serverSend(self, content: str, binary: bool = False) -> None:
        self.sendPreparedMessage(_prepared(content))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """All that is sent comes by here. Twisted would hold it until the loop polls again,
        which doubles the cost of a large audience. So we write at once while the client keeps up.
        """
        transport, sent = self.transport, 0
        if self._has_kept_up and transport.connected and not transport.disconnecting:
            written = transport.writeSomeData(data)
            sent = written if isinstance(written, int) else 0  # or an error, for Twisted to find
        if sent < len(data):
            self._has_kept_up = False  # for good, so that nothing overtakes what Twisted holds
            transport.write(data[sent:])

    def _pause_reading(self) -> None:
        if not self._is_paused:
            self._is_paused = True
            self.transport.pauseProducing()
            self._resume_reading_when_ready()

    def _resume_reading_when_ready(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.writable.is_set() and self.application_queue.empty():
            self._is_paused = False
            self.transport.resumeProducing()
        else:
            asyncio.get_event_loop().call_later(0.01, self._resume_reading_when_ready)


@lru_cache(maxsize=8)  # an audience gets one text, socket after socket
def _prepared(text: str) -> PreparedMessage:
    return PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Keeps only enough of a large body for the application to refuse it in its own words.

    The next part of an answer waits until the client has read the last.
    """

    _received = 0
    _shaking_hands = asyncio.Lock()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.writable = asyncio.Event()
        self.writable.set()
        # Twisted's own time-out begins anew with each line.
        hang_up = self.transport.abortConnection
        self._too_slow = asyncio.get_event_loop().call_later(limits.SENDING_SECONDS, hang_up)

    def process(self) -> None:
        self._too_slow.cancel()
        if self.getHeader("Upgrade"):
            self._handshake = asyncio.ensure_future(self._shake_hands())
        else:
            super().process()

    async def _shake_hands(self) -> None:
        """After a restart all sockets return together. Moves go between their handshakes."""
        async with self._shaking_hands:
            if self.channel:
                super().process()
                if self.transport is None:  # a socket has taken it over
                    self.channel.requests.clear()  # a cycle, which only a full collection frees
                await asyncio.sleep(HANDSHAKE_PAUSE)

    def write(self, data: bytes) -> None:
        if self.channel and not self.producer and not self.finished:
            self.registerProducer(self, True)
        super().write(data)

    def finish(self) -> None:
        if self.channel and self.producer:
            self.unregisterProducer()
        self.writable.set()
        super().finish()

    def connectionLost(self, reason: Any) -> None:
        self._too_slow.cancel()
        self.writable.set()
        super().connectionLost(reason)

    def pauseProducing(self) -> None:
        self.writable.clear()

    def resumeProducing(self) -> None:
        self.writable.set()

    stopProducing = resumeProducing

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, as it will be small
        self._hang_up_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1 - self._received
        super().handleContentChunk(data[: max(room, 0)])
        self._received += len(data)
        self._hang_up_if_over(self._received)

    def _hang_up_if_over(self, length: int) -> None:
        # Below this, the rest is read and dropped: a client that is still sending misses an answer.
        if length > MAX_DRAINED_BYTES and not self.transport.disconnecting:
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\n\r\n")
            self.channel.loseConnection()


def bound_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        channel = build(address)
        channel.requestFactory = BoundedRequest
        return channel

    factory.buildProtocol = build_bounded


def pace_accepting(port: Any) -> None:
    """Twisted would take in a whole crowd in one go, while moves wait."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = ACCEPTED_AT_ONCE
        accept()

    port.doRead = accept_a_few
