"""Daphne buffers without limit whatever a client sends, or fails to read. This socket does not."""

import asyncio
from functools import lru_cache

from autobahn.websocket.protocol import PreparedMessage
from daphne.ws_protocol import WebSocketProtocol

from emperor_site.common import limits

MAX_UNREAD_FRAMES = 64  # then we stop reading, until the application has caught up
MAX_BLOCKED_SECONDS = 20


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

    def pauseProducing(self) -> None:
        """The client is not reading what we write."""
        if self.writable.is_set():
            self.writable.clear()
            loop = asyncio.get_event_loop()
            self._give_up = loop.call_later(MAX_BLOCKED_SECONDS, self.dropConnection, True)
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
        """All that is sent comes by here. Twisted would hold it for a turn of the loop, which
        makes a large audience cost a third more, so we write at once while the client keeps up.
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
