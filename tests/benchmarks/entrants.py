"""An event's entrants, who ask for what their pages would, and make two moves a second.

A page keeps the event's socket and the inbox's open. It enters a round by opening the race's.
"""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from datetime import datetime
from typing import NamedTuple

import orjson
from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect

from tests.benchmarks.clients import SOCKET_OPTIONS

PING_EVERY = 3
LONGEST_WAIT = 5  # seconds that `starts_at` includes while a countdown waits


class Start(NamedTuple):
    """How a round began for one entrant, in seconds."""

    early: float  # from their first snapshot to the start of the race's clock
    waited: float  # by how much that start was put off
    late: float  # from it until they had their board


class Entrant:
    def __init__(self, target, code, person):
        self._target, self._code, self._person = target, code, person
        self._sockets, self._round = AsyncExitStack(), AsyncExitStack()
        self._race_code = None

    async def arrive(self):
        self._event = await self._open(self._sockets, f"events/{self._code}/?chat=changes")
        await self._open(self._sockets, "me/inbox/")

    async def leave(self):
        await self._round.aclose()
        await self._sockets.aclose()

    async def enter_round(self):
        """Returns once they have their board."""
        await self._event.until(lambda event: event["race"] != self._race_code)
        self._race_code = self._event["race"]
        self._race = race = await self._open(self._round, f"races/{self._race_code}/")
        connected_at, planned = time.time(), _start_of(race)
        planned -= LONGEST_WAIT if race["race"]["waits_for_players"] else 0
        await race.send(type="look", players=[])
        await race.until(lambda race: race["game"])
        start = _start_of(race)
        return Start(start - connected_at, start - planned, time.time() - start)

    async def play_evening(self, moves):
        for _ in range(self._event["rounds"]):
            await self.enter_round()
            for seq, move in enumerate(moves, start=1):
                await asyncio.sleep(0.5)
                await self._race.send(type="move", seq=seq, move=move)
                await self._race.until(lambda race, seq=seq: race["game"]["seq"] == seq)
            await self._race.until(lambda race: race["race"]["status"] == "finished")
            await asyncio.sleep(self._event["pause"] / 2)  # at the results
            await self._round.aclose()

    async def _open(self, held, route):
        url = f"ws://127.0.0.1:{self._target.port}/ws/v1/{route}"
        return await held.enter_async_context(following(url, self._person["headers"]))


def _start_of(race):
    return datetime.fromisoformat(race["race"]["starts_at"]).timestamp()


@contextmanager
def at_the_event(entrants):
    """Their pages are open, in a thread. It gives a function that has all of them begin a step."""

    async def all_do(step, *args):
        return await asyncio.gather(*(step(entrant, *args) for entrant in entrants))

    with start_blocking_portal() as portal:
        portal.call(all_do, Entrant.arrive)
        try:
            yield lambda *step: portal.start_task_soon(all_do, *step)
        finally:
            portal.call(all_do, Entrant.leave)


class _View(dict):
    """The latest value of each field of a socket's frames."""

    def __init__(self, socket):
        self._socket, self.changed = socket, asyncio.Event()

    async def send(self, **frame):
        await self._socket.send(json.dumps(frame))

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition(self):
                await self.changed.wait()
                self.changed.clear()


@asynccontextmanager
async def following(url, headers):
    """A socket whose snapshot has come."""
    # Reading the others' progress would take CPU from the server.
    unread = ('{"type":"pong"', *(['{"type":"changes"'] if "/races/" in url else []))

    async def listen():
        async for text in socket:
            if not text.startswith(unread):
                view.update(orjson.loads(text))
                view.changed.set()

    async def ping():
        while True:
            await view.send(type="ping")
            await asyncio.sleep(PING_EVERY)

    async with connect(url, additional_headers=headers, **SOCKET_OPTIONS) as socket:
        view = _View(socket)
        tasks = [asyncio.create_task(work()) for work in (listen, ping)]
        try:
            await view.until(bool)
            yield view
        finally:
            for task in tasks:
                task.cancel()
