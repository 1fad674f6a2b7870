"""An event's entrants, who ask for what their pages would, and make two moves a second."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.benchmarks.clients import SOCKET_OPTIONS
from tests.vectors import moves_to

RESULTS_SECONDS = 10
PING_EVERY = 3


async def attend(target, code, people, begin):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(people) + 1))
    await asyncio.gather(asyncio.to_thread(begin), *(_attend(target, code, one) for one in people))


async def _attend(target, code, person):
    def load(path):
        return asyncio.to_thread(target.fetch, path, person)

    played = None
    while True:
        async with _socket(target, f"events/{code}/", person) as (_, event):
            await event.until(
                lambda old=played: event["status"] == "finished" or event["race"] != old
            )
        if event["status"] == "finished":
            return
        played = event["race"]
        await load(f"/r/{played}/")
        async with (
            _socket(target, f"events/{code}/", person),
            _socket(target, f"races/{played}/", person) as (socket, race),
        ):
            await _race(socket, race)
            await asyncio.gather(load(f"races/{played}/replay/"), load(f"races/{played}/series/"))
            await asyncio.sleep(RESULTS_SECONDS)
        await load(f"/e/{code}/")


async def _race(socket, view):
    await socket.send(json.dumps({"type": "look", "players": []}))
    await view.until(lambda: view.get("game"))
    for seq, move in enumerate(moves_to(20), start=1):
        await asyncio.sleep(0.5)
        await socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
        await view.until(lambda seq=seq: view["game"]["seq"] == seq)
    await view.until(lambda: view["race"]["status"] == "finished")


class _View(dict):
    """The latest value of each field of a socket's frames."""

    def __init__(self):
        self.changed = asyncio.Event()

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not (self and condition()):
                await self.changed.wait()
                self.changed.clear()


@asynccontextmanager
async def _socket(target, route, person):
    view = _View()

    async def listen():
        async for text in socket:
            # Reading the others' progress would take CPU from the server.
            is_news = route.startswith("races") and text.startswith('{"type":"changes"')
            if not (is_news or text.startswith('{"type":"pong"')):
                view.update(json.loads(text))
                view.changed.set()

    async def ping():
        while True:
            await socket.send('{"type":"ping"}')
            await asyncio.sleep(PING_EVERY)

    url = f"ws://127.0.0.1:{target.port}/ws/v1/{route}"
    async with connect(url, additional_headers=person["headers"], **SOCKET_OPTIONS) as socket:
        tasks = [asyncio.create_task(work()) for work in (listen, ping)]
        yield socket, view
        for task in tasks:
            task.cancel()
