"""A player's data as a zip file: the record of each game, and all else that is kept of them."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder
from zipstream import ZIP_DEFLATED, ZipStream

from accounts.models import User
from games.models import Race, RaceStatus
from games.races import visibility
from games.races.reading import load_race

from .personal_data import personal_data


def archive_of(user: User) -> Iterator[bytes]:
    archive = ZipStream(compress_type=ZIP_DEFLATED)
    finished = Race.objects.filter(seating__user=user, status=RaceStatus.FINISHED)
    for code in finished.order_by("id").values_list("code", flat=True):
        state = load_race(code)
        if visibility.deal_is_public(state.race):  # without its seed, a record proves nothing
            name = f"{state.race.starts_at:%Y-%m-%d}-{state.race.variant}-{code}.json"
            archive.add(visibility.record_text(state, user.pk), name)
            yield b"".join(archive.all_files())  # now, so that one record is held at a time
    for name, data in personal_data(user).items():
        if data:  # in a folder, so that every file beside it is a record
            text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
            archive.add(text, f"account/{name}")
    yield b"".join(archive.finalize())
