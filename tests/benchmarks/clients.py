"""Many sockets in one process, which play and watch, and time what they hear."""

import asyncio
import gc
import json
import time
from contextlib import asynccontextmanager, suppress
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed


class Crowd:
    def __init__(self, *, timing_progress=False):
        self.acks = []  # seconds from each move to its ack
        self.progress = []  # and to each rival's hearing of it
        self.frames = 0
        self._timing_progress = timing_progress
        self._sent = {}
        self._clients = []

    @asynccontextmanager
    async def connected(self, doors):
        for start in range(0, len(doors), 50):
            self._clients += await asyncio.gather(*map(self._connect, doors[start : start + 50]))
        await asyncio.sleep(1)
        gc.disable()  # this process's own pauses would count as the server's
        try:
            yield self
        finally:
            gc.enable()
            for _, socket, _, listener in self._clients:
                listener.cancel()
                socket.transport.abort()

    async def play(self, *, per_second=None, seconds=None):
        """Each player plays their game, flat out or at a pace, until it ends or time is up."""
        random, until = Random(1), time.monotonic() + (seconds or 3600)
        players = [client for client in self._clients if client[0].moves]
        await asyncio.gather(
            *(self._play(*c[:3], per_second, random.random(), until) for c in players)
        )

    async def settle(self):
        """Until the server has sent all that it is going to."""
        heard = None
        while heard != self.frames:
            heard = self.frames
            await asyncio.sleep(0.4)

    async def _connect(self, door):
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
        socket = await connect(door.url, additional_headers=door.headers, **options)
        answers = asyncio.Queue()
        return door, socket, answers, asyncio.create_task(self._listen(door, socket, answers))

    async def _listen(self, door, socket, answers):
        heard = {}
        with suppress(ConnectionClosed):
            async for text in socket:
                self.frames += 1
                head = text[:20]
                if '"ack"' in head or '"error"' in head:
                    answers.put_nowait(text)
                elif self._timing_progress and '"progress"' in head:
                    now = time.monotonic()
                    for row in json.loads(text)["standings"]:
                        player, seq = row["player"], row["seq"]
                        if player != door.player:
                            new = range(heard.get(player, 0) + 1, seq + 1)
                            self.progress += [now - self._sent[player, n] for n in new]
                            heard[player] = seq

    async def _play(self, door, socket, answers, per_second, phase, until):
        start = time.monotonic()
        for seq, move in enumerate(door.moves, start=1):
            if per_second:
                await asyncio.sleep(start + (seq - phase) / per_second - time.monotonic())
            if (sent := time.monotonic()) > until:
                return
            self._sent[door.player, seq] = sent
            await socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
            answer = await asyncio.wait_for(answers.get(), 120)
            assert '"ack"' in answer[:20], answer
            self.acks.append(time.monotonic() - sent)


def p99_ms(seconds):
    return round(1000 * sorted(seconds)[int(len(seconds) * 0.99)])
