"""One process's rooms and sockets, and the tasks that serve them."""

import asyncio
import contextvars
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings

from accounts.authentication import Credential, lapsed
from emperor_site.common import limits, metrics
from emperor_site.common.refusals import NoSuchRace, RateLimited
from games.background.tasks import DatabaseThread, cancel_all, supervise
from games.models import Seat
from games.races import news
from games.races.news import News
from games.races.seating import check_on_host, stamp_seats

from .frames import Viewer
from .messages import SIGNED_OUT
from .relay import Relay
from .room import Room, pulses
from .writer import Writer

CHECK_EVERY = 1.5  # how long lost news can go unnoticed


class Audience:
    def __init__(self) -> None:
        self._held: Counter[int | str] = Counter()  # by user id, and by address
        self._signed_in: dict[Viewer, Credential] = {}

    @contextmanager
    def admit(self, viewer: Viewer, address: str, credential: Credential | None) -> Iterator[None]:
        """Counts a socket while it lasts. Raises RateLimited if its holder has too many."""
        limits.REQUESTS.spend(address)
        quotas: dict[int | str, int] = {address: limits.SOCKETS_OF_AN_ADDRESS}
        if credential:
            quotas[credential.user_id] = limits.SOCKETS_OF_A_USER
        if settings.THROTTLE and any(self._held[who] >= most for who, most in quotas.items()):
            raise RateLimited("You have too many races open. Close some tabs.", retry_after=10)

        self._held.update(quotas.keys())
        if credential:
            self._signed_in[viewer] = credential
        try:
            with metrics.SOCKETS.track_inprogress():
                yield
        finally:
            self._signed_in.pop(viewer, None)
            for who in quotas:
                self._held[who] -= 1
                if not self._held[who]:
                    del self._held[who]

    async def close_the_signed_out(self, thread: DatabaseThread) -> None:
        if self._signed_in:
            ended = await thread.run(lapsed, set(self._signed_in.values()))
            for viewer, credential in self._signed_in.items():
                if credential in ended:
                    viewer.close(SIGNED_OUT)


class Hub:
    def __init__(self, writing: DatabaseThread) -> None:
        self._loop = asyncio.get_running_loop()
        self._reading, self._writing = DatabaseThread("reader"), writing
        self.writer = Writer(writing)
        self.audience = Audience()
        self._relay = Relay(self._hear)
        self._rooms: dict[str, Room] = {}
        self._room_tasks: dict[str, asyncio.Task[None]] = {}
        self._sockets: Counter[str] = Counter()
        self._tasks = [
            supervise(self.writer.store_a_batch),
            supervise(self._relay.send_a_batch),
            supervise(self._relay.listen),
            supervise(self._check_rooms),
            supervise(self._keep_presence),
            supervise(self._check_credentials),
        ]
        metrics.ROOMS.set_function(self._rooms.__len__)
        news.listeners.add(self._hear_from_any_thread)

    async def stop(self) -> None:
        news.listeners.discard(self._hear_from_any_thread)
        await cancel_all([*self._tasks, *self._room_tasks.values()])
        await self._reading.close()

    @contextmanager
    def room(self, code: str) -> Iterator[Room]:
        """A race's room, which stays open for as long as any socket is in it."""
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._reading)
            self._room_tasks[code] = supervise(self._rooms[code].pass_on_changes)
        self._sockets[code] += 1
        try:
            yield self._rooms[code]
        finally:
            self._sockets[code] -= 1
            if not self._sockets[code]:
                del self._sockets[code], self._rooms[code]
                self._room_tasks.pop(code).cancel()

    def _hear_from_any_thread(self, items: Sequence[News]) -> None:
        if self._loop.is_closed():
            news.listeners.discard(self._hear_from_any_thread)
            return
        for hear in (self._hear, self._relay.pass_on):
            self._loop.call_soon_threadsafe(hear, items, context=contextvars.Context())

    def _hear(self, items: Sequence[News]) -> None:
        for item in items:
            if room := self._rooms.get(item.code):
                room.hear(item)

    async def _check_rooms(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        if rooms := dict(self._rooms):
            found = await self._reading.run(pulses, rooms.keys())
            for code, room in rooms.items():
                room.compare(found.get(code))

    async def _keep_presence(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        if seats := [seat for room in self._rooms.values() for seat in room.present_seats()]:
            await self._writing.run(stamp_seats, Seat.objects.filter(pk__in=seats))
        for code in [code for code, room in self._rooms.items() if room.misses_its_host]:
            with suppress(NoSuchRace):
                await self._writing.run(check_on_host, code)

    async def _check_credentials(self) -> None:
        await asyncio.sleep(CHECK_EVERY)
        await self.audience.close_the_signed_out(self._reading)
