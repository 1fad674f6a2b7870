"""An event's socket: the event, and its chat."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Q, Sum

from emperor_site.common import steady
from emperor_site.common.threads import shared_thread
from games.live.feed import Feed, FieldsFor
from games.live.race_room import RaceRoom
from games.live.room import Room
from games.models import Event

from . import presence
from .locking import FEED, find_event
from .queries import EventReading


class EventVersions(NamedTuple):
    chat: object
    rest: object


class EventFeed(Feed):
    kind = FEED
    _read_at: object = None  # the versions of all but the chat, when that was last read

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> Mapping[str, EventVersions]:
        # The sum of their ids changes when an entrant comes or goes.
        there = Sum("people__id", filter=Q(people__there_until__gt=steady.now()))
        versions = ("chat_version", "race__chat_version", "version", "race__version")
        rows = (
            Event.objects.filter(code__in=keys).values_list("code", *versions).annotate(there=there)
        )
        return {code: EventVersions(numbers[:2], numbers[2:]) for code, *numbers in rows}

    async def read(self) -> tuple[object, FieldsFor]:
        return await shared_thread.run(self._load)

    def _load(self) -> tuple[object, FieldsFor]:
        """If only the chat has changed, only that is read."""
        versions = self.read_versions([self.key]).get(self.key)
        if versions is None or versions.rest != self._read_at:
            event = find_event(self.key)
            self.race_code = event.race_id or ""
            reading = EventReading(event)
            self._reading, self._fields = reading, reading.fields()
            self._read_at = versions and versions.rest
        fields, own_fields = self._fields, self._reading.own_fields()
        return versions, lambda user: fields | own_fields(user)

    @classmethod
    async def record_presence(cls, rooms: Collection[Room]) -> None:
        """Whoever has an event or one of its rounds open is there."""
        users: defaultdict[str, set[int]] = defaultdict(set)
        for room in rooms:
            if isinstance(room, EventFeed):
                users[room.key] |= room.present_users()
            elif isinstance(room, RaceRoom) and (
                played := room.state and room.state.race.event_round
            ):
                users[played.event_id] |= room.present_users()
        if users:
            await shared_thread.run(presence.note_sockets, users)
