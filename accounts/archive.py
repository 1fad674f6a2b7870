"""A player's races as a zip of records, made while it is being sent."""

import io
import json
from collections.abc import AsyncIterator, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from asgiref.sync import sync_to_async

from games import visibility
from games.models import Race, RaceStatus
from games.state import load_race

from .models import User


class _Pipe(io.RawIOBase):
    """Holds what was written until it is drained. It cannot seek, so ZipFile never goes back."""

    def __init__(self) -> None:
        self._held = bytearray()

    def write(self, data: Any) -> int:
        self._held += data
        return len(data)

    def drain(self) -> bytes:
        held, self._held = self._held, bytearray()
        return bytes(held)


async def stream(user: User) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends any."""
    chunks = _chunks(user)
    read = sync_to_async(lambda: next(chunks, None))
    while (chunk := await read()) is not None:
        yield chunk


def _chunks(user: User) -> Iterator[bytes]:
    finished = Race.objects.filter(seating__user=user, status=RaceStatus.FINISHED)
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED) as archive:
        for code in finished.order_by("id").values_list("code", flat=True):
            state = load_race(code)
            if visibility.deal_is_public(state.race):  # without its seed, a record proves nothing
                name = f"{state.race.starts_at:%Y-%m-%d}-{state.race.variant}-{code}.json"
                archive.writestr(name, json.dumps(visibility.record(state, user.pk)))
                yield pipe.drain()
    yield pipe.drain()
