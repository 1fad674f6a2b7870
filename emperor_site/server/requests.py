"""Daphne stores a request's whole body, however large, before the application sees any of it."""

from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

MAX_DRAINED_BYTES = 16 * 1024 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Keeps only enough of a large body for the application to refuse it in its own words."""

    _received = 0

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
