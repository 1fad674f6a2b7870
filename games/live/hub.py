"""One process's rooms and sockets, and the tasks that serve them."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from accounts.models import User
from emperor_site.common import metrics, steady
from emperor_site.common.refusals import DATABASE_FAULTS, NoSuchRace, NotSignedIn
from emperor_site.common.threads import DatabaseThread
from games.background.tasks import supervise
from games.models import Race, Seat
from games.races.changes import Change, FeedChanged
from games.races.locking import advance
from games.races.moves import end_game
from games.races.seating import check_on_host, update_seen_at

from .audience import Audience
from .feeds import Feeds, Source
from .pulses import pulses
from .relay import Relay
from .room import Room
from .writer import Writer

CHECK_EVERY = 1.5  # how long lost news can go unnoticed


class Hub:
    def __init__(
        self,
        writing: DatabaseThread,
        reading: DatabaseThread,
        chores: DatabaseThread,
        sources: list[Source],
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._reading, self._chores = reading, chores
        self._turn_to_read = asyncio.Lock()
        self.writer = Writer(writing)
        self.audience = Audience()
        self.feeds = Feeds(reading, self._turn_to_read, sources)
        self._relay = Relay(self._hear)
        self._rooms: dict[str, Room] = {}
        self._room_tasks: dict[str, asyncio.Task[None]] = {}
        self._sockets: Counter[str] = Counter()
        self._just_stamped: set[int] = set()
        self._tasks = [
            supervise(self.writer.store_a_batch),
            *map(supervise, self._relay.work),
            supervise(self._check_rooms),
            supervise(self._keep_presence),
            supervise(self._check_credentials),
            supervise(self._check_feeds),
        ]
        metrics.ROOMS.set_function(self._rooms.__len__)

    def tasks(self) -> list[asyncio.Task[None]]:
        return [*self._tasks, *self._room_tasks.values(), *(one.task for one in self.feeds._all())]

    async def resign(self, code: str, user_id: int | None) -> None:
        """Returns once the end of the game is committed, and its scripts have been played out."""

        def store() -> Race:
            if user_id is None or (user := User.objects.filter(pk=user_id).first()) is None:
                raise NotSignedIn
            return end_game(code, user)

        is_lagging = (await self._chores.run(store)).is_due(steady.now())
        with suppress(*DATABASE_FAULTS):  # the clock will do the rest
            while is_lagging:
                is_lagging = await self._chores.run(advance, code)

    @contextmanager
    def room(self, code: str) -> Iterator[Room]:
        """A race's room, which stays open for as long as any socket is in it."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._reading, self._turn_to_read)
            self._room_tasks[code] = supervise(self._rooms[code].pass_on_changes)
        self._sockets[code] += 1
        try:
            yield self._rooms[code]
        finally:
            self._sockets[code] -= 1
            if not self._sockets[code]:
                del self._sockets[code], self._rooms[code]
                self._room_tasks.pop(code).cancel()

    def publish(self, items: Sequence[Change]) -> None:
        self._hear(items)
        self._relay.pass_on(items)

    def _hear(self, items: Sequence[Change]) -> None:
        for item in items:
            if not isinstance(item, FeedChanged) and (room := self._rooms.get(item.code)):
                room.hear(item)
        self.feeds.hear(items)

    async def _check_rooms(self) -> None:
        await asyncio.sleep(CHECK_EVERY * 5 / 6)
        if rooms := dict(self._rooms):
            found = await self._reading.run(pulses, rooms.keys())
            for code, room in rooms.items():
                room.note_presence(found.get(code))
            await asyncio.sleep(CHECK_EVERY / 6)  # news that is on its way spares a room a read
            for code, room in rooms.items():
                room.compare(found.get(code))

    async def _keep_presence(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        seats = {seat for room in self._rooms.values() for seat in room.present_seats()}
        # A stamp lasts for two rounds, so every other one is only for newcomers.
        self._just_stamped = set() if seats <= self._just_stamped else seats
        if self._just_stamped:
            await self._chores.run(update_seen_at, Seat.objects.filter(pk__in=seats))
        for code in [code for code, room in self._rooms.items() if room.misses_its_host]:
            with suppress(NoSuchRace, *DATABASE_FAULTS):  # it may be locked, and is asked again
                await self._chores.run_once(check_on_host, code)

    async def _check_feeds(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        await self.feeds.keep_presence(list(self._rooms.values()), self._chores)
        await self.feeds.check()

    async def _check_credentials(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        await self.audience.close_the_signed_out(self._reading)
