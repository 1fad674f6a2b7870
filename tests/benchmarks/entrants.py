"""An event's entrants, who ask for what their pages would, and play at a person's pace.

A page keeps the event's socket and the inbox's open. It enters a round by opening the race's.
"""

import asyncio
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime
from math import inf
from typing import NamedTuple

import orjson
from anyio.from_thread import start_blocking_portal
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.clients import SOCKET_OPTIONS
from tests.benchmarks.novice import Novice

PING_EVERY, INBOX_PING_EVERY = 3, 12
LONGEST_WAIT = 5  # seconds that `starts_at` includes while a countdown waits
BOARDS_WATCHED = 3  # as on a phone
OVER = ("finished", "cancelled")


class Start(NamedTuple):
    """How a round began for one entrant, in seconds."""

    early: float  # from their first snapshot to the start of the race's clock
    waited: float  # by how much that start was put off
    late: float  # from it until they had their board


class Played(NamedTuple):
    """One entrant's round, in the times of `time.time`."""

    number: int
    called_at: float
    starts_at: float
    board_at: float
    race_ended_at: float


class Habits(NamedTuple):
    pace: float = 0.5  # seconds a move
    gives_up_after: float = inf  # moves


class Follower:
    """A page that follows an event: a big screen, or with `lists=changes` a desk."""

    def __init__(self, target, code, person=None, lists="short"):
        self._target, self._code, self._person, self._lists = target, code, person, lists
        self._sockets, self._round = AsyncExitStack(), AsyncExitStack()
        self._race_code = None
        self.received = Counter()  # bytes of all its sockets, by the second of `time.time`

    async def arrive(self):
        route = f"events/{self._code}/?chat=changes&lists={self._lists}"
        self.event = await self._open(self._sockets, route)
        if self._person:
            await self._open(self._sockets, "me/inbox/")

    async def leave(self):
        await self._round.aclose()
        await self._sockets.aclose()

    async def stay(self):
        """Until the evening is over."""
        await self.event.until(_has_begun)
        while self.event["status"] == "running":
            await self.event.until(lambda event: event["status"] != "running" or self._next_race())
            if self.event["status"] == "running":
                await self._take_part()

    def _next_race(self):
        """A round that is one race is watched by all who have no seat in it."""
        event = self.event
        is_on = len(event["races"]) == 1 and event["race_status"] not in OVER
        return event["race"] if is_on and event["race"] != self._race_code else None

    async def _take_part(self):
        race = await self._open_race()
        rows = race["race"]["standings"][:BOARDS_WATCHED]
        await race.send(type="look", players=[row["player"] for row in rows])

    async def _open_race(self):
        self._race_code = self._next_race()
        await self._round.aclose()
        return await self._open(self._round, f"races/{self._race_code}/?start=changes")

    async def _open(self, held, route):
        url = f"ws://127.0.0.1:{self._target.port}/ws/v1/{route}"
        headers = self._person["headers"] if self._person else {}
        return await held.enter_async_context(following(url, headers, self.received))


class Entrant(Follower):
    def __init__(self, target, code, person, habits=Habits()):  # noqa: B008
        super().__init__(target, code, person)
        self._habits = habits
        self.rounds = []

    async def enter_round(self):
        """Returns once they have their board, or the race is cancelled."""
        await self.event.until(lambda _: self._own_race())
        self._race = race = await self._open_race()
        connected_at, planned = time.time(), _start_of(race)
        planned -= LONGEST_WAIT if race["race"]["waits_for_players"] else 0
        await race.send(type="look", players=[])
        await race.until(lambda race: race["game"] or _is_over(race))
        start = _start_of(race)
        return Start(start - connected_at, start - planned, time.time() - start)

    def _own_race(self):
        event = self.event
        for row in event["entrants"]:
            if row["player"] == event["you"] and row["playing"] and row["race"] != self._race_code:
                return row["race"]
        return None

    def _next_race(self):
        return self._own_race() or super()._next_race()

    async def _take_part(self):
        if not self._own_race():
            await super()._take_part()
            return
        number, called_at = self.event["round"], time.time()
        await self.enter_round()
        times = [called_at, _start_of(self._race), time.time()]
        await self._play(self._race)
        await self._race.until(_is_over)
        self.rounds.append(Played(number, *times, time.time()))

    async def _play(self, race):
        novice = Novice()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._habits.pace):
                    await race.until(_has_no_game)
                return
            seq = race["game"]["seq"] + 1
            if seq <= self._habits.gives_up_after and (move := novice.choose(race["game"])):
                await race.send(type="move", seq=seq, move=move)
            else:
                await race.send(type="resign", seq=seq)
            await race.until(lambda race, seq=seq: race.get("seq") == seq or _has_no_game(race))


def _has_begun(event):
    return event["status"] != "scheduled"


def _is_over(race):
    return race["race"]["status"] in OVER


def _has_no_game(race):
    return _is_over(race) or race["game"]["status"] != "playing"


def _start_of(race):
    """While its deal is sought, it has none yet."""
    starts_at = race["race"]["starts_at"]
    return datetime.fromisoformat(starts_at).timestamp() if starts_at else time.time()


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
        self._socket, self.changed, self.is_closed = socket, asyncio.Event(), False

    def take(self, frame):
        if frame["type"] == "changes" and isinstance(frame.get("race"), dict):
            frame["race"] = self["race"] | frame["race"]
        self.update(frame)

    async def send(self, **frame):
        await self._socket.send(json.dumps(frame))

    async def until(self, condition):
        while not condition(self):
            if self.is_closed:
                raise ConnectionError(f"A socket was closed with {self._socket.close_code}.")
            await self.changed.wait()
            self.changed.clear()


@asynccontextmanager
async def following(url, headers, received=None):
    """A socket whose snapshot has come. Its bytes are counted in `received`."""
    received = Counter() if received is None else received
    # Reading the others' progress would take CPU from the server.
    unread = (b'{"type":"pong"', *([b'{"type":"changes","standings"'] if "/races/" in url else []))

    async def listen():
        with suppress(ConnectionClosed):
            while frame := await socket.recv(decode=False):
                received[int(time.time())] += len(frame)
                if not frame.startswith(unread):
                    view.take(orjson.loads(frame))
                    view.changed.set()
        view.is_closed = True
        view.changed.set()

    async def ping():
        with suppress(ConnectionClosed):
            while True:
                await view.send(type="ping")
                await asyncio.sleep(INBOX_PING_EVERY if "/inbox/" in url else PING_EVERY)

    async with connect(url, additional_headers=headers, **SOCKET_OPTIONS) as socket:
        view = _View(socket)
        tasks = [asyncio.create_task(work()) for work in (listen, ping)]
        try:
            await view.until(lambda view: "now" in view)
            yield view
        finally:
            for task in tasks:
                task.cancel()
