"""A player's races as a zip of records, made while it is being sent."""

import json
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from zipstream import ZIP_DEFLATED, ZipStream  # type: ignore[import-untyped]

from accounts.models import User
from games.models import Race, RaceStatus
from games.races import visibility
from games.races.reading import load_race


async def stream(user: User) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django reads a plain iterator whole before it sends any."""
    chunks = _chunks(user)
    read = sync_to_async(lambda: next(chunks, None))
    while (chunk := await read()) is not None:
        yield chunk


def _chunks(user: User) -> Iterator[bytes]:
    finished = Race.objects.filter(seating__user=user, status=RaceStatus.FINISHED)
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    for code in finished.order_by("id").values_list("code", flat=True):
        state = load_race(code)
        if visibility.deal_is_public(state.race):  # without its seed, a record proves nothing
            name = f"{state.race.starts_at:%Y-%m-%d}-{state.race.variant}-{code}.json"
            archive.add(json.dumps(visibility.record(state, user.pk)), name)
            yield b"".join(archive.all_files())  # now, so that only one record is held at a time
    yield b"".join(archive.footer())
