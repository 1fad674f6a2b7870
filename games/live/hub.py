"""One worker's rooms, and the background tasks that serve its sockets."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from emperor_site.common import metrics
from emperor_site.common.json_data import Json
from emperor_site.common.threads import shared_thread
from games.background.tasks import supervise
from games.races import maintenance
from games.races.changes import Change, ChatChanged, FeedChanged, RaceChanged

from .audience import Audience
from .race_room import RaceRoom
from .relay import MOVES, RACE, Relay
from .room import Room
from .writer import Writer

CHECK_EVERY = 1.5  # seconds: how long a lost change notice can go unnoticed
ARRIVALS_EVERY = 0.25


class Hub:
    def __init__(self, room_classes: Sequence[type[Room]]) -> None:
        self.writer = Writer(self.publish)
        self.audience = Audience()
        self.maintenance: Json | None = None  # its notice, for every pong
        self._relay = Relay(self._deliver)
        self._room_classes = room_classes
        self._rooms: dict[tuple[str, str], Room] = {}  # by kind and key
        self._read_lock = asyncio.Lock()
        checks = [self._check_versions, self._check_credentials, self._check_maintenance]
        checks += [self._record_presence, self._record_arrivals]
        self._tasks = list(map(supervise, [self.writer.store_a_batch, *checks]))
        if self._relay.is_needed:
            relaying = (self._relay.listen, self._relay.send_a_batch, self._follow_rooms)
            self._tasks += map(supervise, relaying)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [*self._tasks, *(room.task for room in self._rooms.values())]

    @contextmanager
    def room(self, room_class: type[Room], key: str) -> Iterator[Room]:
        """A room stays open for as long as any socket is in it."""
        if (room := self._rooms.get((room_class.kind, key))) is None:
            room = self._rooms[room_class.kind, key] = room_class(key, self._read_lock)
            metrics.ROOMS.inc(room_class is RaceRoom)
        room.sockets += 1
        try:
            yield room
        finally:
            room.sockets -= 1
            if not room.sockets:
                self._rooms.pop((room.kind, key)).close()
                metrics.ROOMS.dec(room_class is RaceRoom)

    def has_sockets_in(self, code: str) -> bool:
        return (RaceRoom.kind, code) in self._rooms

    def publish(self, changes: Sequence[Change]) -> None:
        """Tell the rooms, here and in other workers, what this worker has committed."""
        self._deliver(changes)
        self._relay.pass_on(changes)

    def _deliver(self, changes: Sequence[Change]) -> None:
        for change in changes:
            address = change if isinstance(change, FeedChanged) else (RaceRoom.kind, change.code)
            if room := self._rooms.get(address):
                room.receive(change)
        if codes := {one.code for one in changes if isinstance(one, RaceChanged | ChatChanged)}:
            for room in self._rooms.values():
                if not room.race_codes.isdisjoint(codes):
                    room.mark_stale()

    async def _follow_rooms(self) -> None:
        """A snapshot does not wait for Redis. What was committed in between is looked up."""
        topics: set[str] = set()
        again: set[str] = set()
        for room in self._rooms.values():
            topics.update(_topics_of(room))
            if room.missed_a_notice:
                room.missed_a_notice = False
                again.update(_topics_of(room))
        if greeted := await self._relay.follow(topics, again):
            rooms = self._rooms.values()
            await self._compare([one for one in rooms if not greeted.isdisjoint(_topics_of(one))])

    async def _check_versions(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        await self._compare(list(self._rooms.values()))

    async def _compare(self, all_kinds: Collection[Room]) -> None:
        for room_class in self._room_classes:
            if rooms := {room.key: room for room in all_kinds if room.kind == room_class.kind}:
                versions = await shared_thread.run(room_class.read_versions, rooms.keys())
                for key, room in rooms.items():
                    room.compare(versions.get(key))

    async def _record_presence(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        for room_class in self._room_classes:
            await room_class.record_presence(list(self._rooms.values()))

    async def _record_arrivals(self) -> None:
        await asyncio.sleep(ARRIVALS_EVERY)
        await RaceRoom.record_arrivals(self._rooms.values())

    async def _check_credentials(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        await self.audience.close_the_signed_out()

    async def _check_maintenance(self) -> None:
        self.maintenance = await shared_thread.run(maintenance.notice)
        await asyncio.sleep(CHECK_EVERY)


def _topics_of(room: Room) -> list[str]:
    if isinstance(room, RaceRoom):
        return [f"{RACE}.{room.key}", f"{MOVES}.{room.key}"]
    return [f"{room.kind}.{room.key}", *(f"{RACE}.{code}" for code in room.race_codes)]
