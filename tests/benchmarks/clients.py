"""Many sockets in one process, which play and watch, and time what they hear."""

import asyncio
import gc
import json
import multiprocessing
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

SOCKET_OPTIONS = {
    "proxy": None,
    "compression": None,
    "ping_interval": None,
    "open_timeout": 60,
    "max_size": None,
}


class Crowd:
    def __init__(self, *, timing_progress=False):
        self.acks = []  # seconds from each move to its ack
        self.times = []  # when each of those moves was sent
        self.progress = []  # and to each rival's hearing of it
        self.frames = 0
        self._timing_progress = timing_progress
        self._sent = {}
        self._clients = []

    @staticmethod
    async def catch_up(doors):
        """Each sends their moves a hundred to a frame, and again if they could not be stored."""

        async def send_all(door):
            async with connect(door.url, additional_headers=door.headers, **SOCKET_OPTIONS) as link:
                made = 0
                while line := door.moves[made : made + 100]:
                    await link.send(json.dumps({"type": "moves", "seq": made + 1, "moves": line}))
                    for _ in line:
                        while not _is_an_answer(text := await link.recv()):
                            pass
                        made += '"ack"' in text[:20]
                        assert '"illegal_move"' not in text, text

        for start in range(0, len(doors), 64):
            await asyncio.gather(*map(send_all, doors[start : start + 64]))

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
        options = {**SOCKET_OPTIONS, "local_addr": door.source}
        socket = await connect(door.url, additional_headers=door.headers, **options)
        answers = asyncio.Queue()
        return door, socket, answers, asyncio.create_task(self._listen(door, socket, answers))

    async def _listen(self, door, socket, answers):
        heard = {}
        with suppress(ConnectionClosed):
            async for text in socket:
                self.frames += 1
                if _is_an_answer(text):
                    answers.put_nowait(text)
                elif self._timing_progress and '"progress"' in text[:20]:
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
            self.times.append(sent)


def _is_an_answer(text):
    return text.startswith(('{"type":"ack"', '{"type":"error"', '{"type": "ack"', '{"type": "err'))


@contextmanager
def listening(doors, per_second=None):
    """Sockets in a process of their own, so that nothing which this one does delays them.

    With `per_second` they play. Afterwards, the list that this gives has each move's time and wait.
    """
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_listen, args=(doors, per_second, theirs))
    process.start()
    theirs.close()
    moves = []
    try:
        ours.recv()
        yield moves
        ours.send("stop")
        moves += ours.recv()
    finally:
        process.kill()
        process.join()


def _listen(doors, per_second, pipe):
    async def until_told():
        async with Crowd().connected(doors) as crowd:
            pipe.send("connected")
            playing = asyncio.create_task(crowd.play(per_second=per_second)) if per_second else None
            await asyncio.to_thread(pipe.recv)
            if playing and playing.done():
                playing.result()  # a move that was refused ends the run
            pipe.send(list(zip(crowd.times, crowd.acks, strict=True)))

    asyncio.run(until_told())


def p99_ms(seconds):
    return round(1000 * sorted(seconds)[int(len(seconds) * 0.99)])
