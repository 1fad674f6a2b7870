"""Files that take long to make. All of them together keep one thread busy."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from . import limits
from .queues import WorkQueue, release_slot_and_connection

DOWNLOADS = WorkQueue(
    limits.DOWNLOADS_UNDER_WAY, _("Others are downloading files."), longest_pause=5
)


def download(chunks: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    """Raises Busy if the queue is full. Each chunk should take little work."""
    queued = _queued(chunks)
    next(queued)  # takes a place in the queue, and keeps it until the download ends
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return StreamingHttpResponse(_stream(queued), content_type=content_type, headers=headers)


def _queued(chunks: Iterator[bytes]) -> Iterator[bytes]:
    with DOWNLOADS.place():
        yield b""
        for chunk in chunks:
            release_slot_and_connection()
            yield chunk


async def _stream(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends any."""

    @sync_to_async
    def read() -> bytes | None:
        with DOWNLOADS.one_at_a_time:
            return next(chunks, None)

    while (chunk := await read()) is not None:
        yield chunk
