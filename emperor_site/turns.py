"""Requests take turns. Each runs on a thread, and every busy thread slows the moves down.

So few run at once, and the rest wait here, where they cost nothing.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.conf import settings

from games.models import Race
from games.races import arrivals

from .common import limits, steady
from .common.queues import release_slot

# A request that takes longer is waiting for something, and need not keep the next one back.
TURN_SECONDS = 0.25
PATIENCE_SECONDS = 10  # then a request is refused, before a page would give up on it

_MOVES = re.compile(r"/api/v1/races/([^/]+)/moves/")
_WITHOUT_A_VIEW = ("/static/", "/healthz", "/metrics")


class Lane:
    def __init__(self, turns: int, threads: int) -> None:
        self._turns, self._threads = asyncio.Semaphore(turns), asyncio.Semaphore(threads)
        self._paths: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._waiting = 0

    async def wait_for_turn(self, scope: Any) -> ExitStack | None:
        """What the request holds until it is closed, or None if it cannot have a turn in time.

        Requests for one path go one at a time. So a crowd in one race, or a race that is locked,
        takes a single turn, and others need not queue behind it.
        """
        if self._waiting >= limits.REQUESTS_WAITING:
            return None
        path = self._paths.setdefault((scope["method"], scope["path"]), asyncio.Lock())
        self._waiting += 1
        with ExitStack() as held:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    for right in (path, self._threads):
                        await right.acquire()
                        held.callback(right.release)
                    await self._turns.acquire()
            except TimeoutError:
                return None
            finally:
                self._waiting -= 1
            turn = held.enter_context(ExitStack())
            turn.callback(self._turns.release)
            held.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close).cancel)
            return held.pop_all()


class Lanes:
    def __init__(self) -> None:
        self.moves, self.views = Lane(turns=1, threads=4), Lane(turns=1, threads=8)
        self.files = Lane(turns=1, threads=4)
        self.refusals = asyncio.Lock()

    def of(self, path: str) -> Lane:
        if path.startswith(_WITHOUT_A_VIEW):
            return self.files
        return self.moves if _MOVES.fullmatch(path) else self.views


def taking_turns(application: Any) -> Any:
    """ASGI middleware. A request that gets no turn has `scope["busy"]`, and is refused for that."""
    of_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, Lanes] = WeakKeyDictionary()

    async def take_turn(scope: Any, receive: Any, send: Any) -> None:
        loop = asyncio.get_running_loop()
        lanes = of_loop.get(loop) or of_loop.setdefault(loop, Lanes())
        if (held := await lanes.of(scope["path"]).wait_for_turn(scope)) is None:
            await lanes.refusals.acquire()
            scope, held = scope | {"busy": True}, ExitStack()
            held.callback(lanes.refusals.release)

        async def send_without_turn(message: Any) -> None:
            held.close()  # the client may be slow to read
            await send(message)

        with held:
            release_slot.set(partial(_from_a_thread, loop, held.close))
            await application(scope, receive, send_without_turn)

    async def arrive(scope: Any, receive: Any, send: Any) -> None:
        receive = await _with_body_read(receive)
        if (move := _MOVES.fullmatch(scope["path"])) is None:
            await take_turn(scope, receive, send)
            return
        now = steady.now()
        with arrivals.awaited(Race.tidy_code(move[1]), lambda: now):
            await take_turn(scope | {"arrived": now}, receive, send)

    return arrive


def _from_a_thread(loop: asyncio.AbstractEventLoop, function: Callable[[], None]) -> None:
    loop.call_soon_threadsafe(function)


async def _with_body_read(receive: Any) -> Callable[[], Awaitable[Any]]:
    """First, since the client may be slow to send it. Of one too large, enough to tell so."""
    message = await receive()
    body = message.get("body", b"")
    while message.get("more_body") and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        message = await receive()
        body += message.get("body", b"")
    first = [message | {"body": body, "more_body": False}]

    async def receive_rest() -> Any:
        while not first and (later := await receive())["type"] == "http.request":
            pass
        return first.pop() if first else later

    return receive_rest
