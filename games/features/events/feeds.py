"""An event's socket: the event, and its chat."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery, Sum

from emperor_site.common import steady
from emperor_site.common.json_data import Json
from emperor_site.common.threads import shared_thread
from games.live.feed import Feed, FieldsFor
from games.live.race_room import RaceRoom
from games.live.room import Room
from games.live.viewer import Viewer
from games.models import Event, Race

from . import presence
from .field import field_of
from .locking import FEED, find_event
from .queries import EventReading
from .short_lists import LONGEST_WHOLE, short_field, short_lists


class EventVersions(NamedTuple):
    chat: object
    rest: object


class EventFeed(Feed):
    kind = FEED
    _read_at: object = None  # the versions of all but the chat, when that was last read
    _has_heats_under_way = _is_large = False

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> Mapping[str, EventVersions]:
        # The sum of their ids changes when an entrant comes or goes.
        there = Sum("people__id", filter=Q(people__there_until__gt=steady.now()))
        heats = Race.objects.filter(round=OuterRef("race__round")).values("round")
        of_races = [
            heats.annotate(all=Sum(name)).values("all") for name in ("chat_version", "version")
        ]
        rows = Event.objects.filter(code__in=keys).annotate(there=there)
        versions = rows.values_list(
            "code", "chat_version", Subquery(of_races[0]), "version", Subquery(of_races[1]), "there"
        )
        return {code: EventVersions(numbers[:2], numbers[2:]) for code, *numbers in versions}

    @property
    def pause(self) -> float:
        return 1 if self._is_large else super().pause

    async def read(self) -> tuple[object, FieldsFor]:
        return await shared_thread.run(self._load)

    async def keep(self, loaded: tuple[object, FieldsFor]) -> None:
        await super().keep(loaded)
        if self._has_heats_under_way:  # moves change the field, and send this room no notice
            self.mark_stale()

    def _load(self) -> tuple[object, FieldsFor]:
        """If only the chat or the field has changed, only that is read."""
        versions = self.read_versions([self.key]).get(self.key)
        is_new = versions is None or versions.rest != self._read_at
        if is_new:
            self._load_event()
            self._read_at = versions and versions.rest
        if is_new or self._has_heats_under_way:
            self._field = short_field(field_of(self._reading))
        fields, lists, field = self._fields, self._lists, self._field
        own_fields = self._reading.own_fields()

        def fields_for(viewer: Viewer) -> Json:
            own = own_fields(viewer.user_id)
            short = lists(own["you"]) | field(own["you"]) if viewer.takes_short_lists else {}
            return fields | own | short

        return versions, fields_for

    def _load_event(self) -> None:
        event = find_event(self.key)
        reading = EventReading(event)
        self._reading, self._fields = reading, reading.fields()
        self._lists = short_lists(self._fields)
        self.race_code = event.race_id or ""
        self._has_heats_under_way = bool(event.race and event.race.is_sealed_heat)
        self._is_large = len(reading.people) > LONGEST_WHOLE

    @classmethod
    async def record_presence(cls, rooms: Collection[Room]) -> None:
        """Whoever has an event or one of its rounds open is there."""
        users: defaultdict[str, set[int]] = defaultdict(set)
        for room in rooms:
            if isinstance(room, EventFeed):
                users[room.key] |= room.present_users()
            elif isinstance(room, RaceRoom) and (played := room.state and room.state.race.round):
                users[played.event_id] |= room.present_users()
        if users:
            await shared_thread.run(presence.note_sockets, users)
