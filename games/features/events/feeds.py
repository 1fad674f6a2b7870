"""An event's socket: the event, and its chat."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from emperor_site.common import steady
from emperor_site.common.json_data import Json
from emperor_site.common.threads import shared_thread
from games.live.feed import Feed, FieldsFor
from games.live.race_room import RaceRoom
from games.live.room import Room
from games.live.viewer import Viewer
from games.models import Entrant, Event, Race

from . import presence
from .field import field_of
from .locking import FEED, find_event
from .queries import EventReading
from .short_lists import LONGEST_WHOLE, short_field, short_lists

FOLLOWED_A_SECOND = 500  # entrants. A larger field is read less often, so that it costs no more
AROUND_THE_START = 1  # seconds


class EventVersions(NamedTuple):
    chat: object
    rest: object


class EventFeed(Feed):
    kind = FEED
    player_lists = ("entrants", "waiting", "kept_out", "standings", "season")
    _read_at: object = None  # the versions of all but the chat, when that was last read
    _has_heats_under_way = False
    _heats_start_at: datetime | None = None
    _size = 0  # of its roster

    @classmethod
    def read_versions(cls, keys: Collection[str]) -> Mapping[str, EventVersions]:
        heats = Race.objects.filter(round=OuterRef("race__round")).values("round")
        there = Entrant.objects.filter(event=OuterRef("pk"), there_until__gt=steady.now())
        rows = Event.objects.filter(code__in=keys).values_list(
            *("code", "chat_version", _sum(heats, "chat_version")),
            *("version", _sum(heats, "version")),
            _sum(there.values("event"), "id"),  # it changes when an entrant comes or goes
        )
        return {code: EventVersions(numbers[:2], numbers[2:]) for code, *numbers in rows}

    @property
    def pause(self) -> float:
        if self._size <= LONGEST_WHOLE:
            return super().pause
        return max(1, self._size / FOLLOWED_A_SECOND) if self._has_heats_under_way else 1

    async def read(self) -> tuple[object, FieldsFor]:
        return await shared_thread.run(self._load)

    async def keep(self, loaded: tuple[object, FieldsFor]) -> None:
        await super().keep(loaded)
        if self._has_heats_under_way:  # moves change the field, and send this room no notice
            self._changed.set()

    async def _refresh(self) -> None:
        """The field is read again without the room being stale, which new sockets would wait on."""
        if self._is_stale or self._has_heats_under_way:
            await self._make_way_for_boards()
            await self._reload()

    async def _make_way_for_boards(self) -> None:
        """Around the heats' start, the worker's time goes to giving a hall its boards."""
        if self._heats_start_at:
            since = (steady.now() - self._heats_start_at).total_seconds()
            if -AROUND_THE_START < since < AROUND_THE_START:
                await asyncio.sleep(AROUND_THE_START - since)

    def _load(self) -> tuple[object, FieldsFor]:
        """If only the chat or the field has changed, only that is read."""
        versions = self.read_versions([self.key]).get(self.key)
        is_new = versions is None or versions.rest != self._read_at
        if is_new:
            self._load_event()
        if is_new or self._has_heats_under_way:
            self._field = short_field(field_of(self._reading))
        self._read_at = versions and versions.rest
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
        self.race_codes = frozenset(self._fields["races"])
        self._has_heats_under_way = bool(event.race and event.race.is_sealed_heat)
        self._heats_start_at = event.race.starts_at if event.race and event.race.is_heat else None
        self._size = len(reading.roster)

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


def _sum(group: QuerySet[Any, Any], column: str) -> Subquery:
    return Subquery(group.order_by().annotate(total=Sum(column)).values("total"))
