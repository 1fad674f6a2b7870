"""Limiting how many requests run at once. Each has a thread, and busy threads slow the moves down.

The rest wait here, where they cost nothing.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.conf import settings

from games.models import Race
from games.races.pending import pending_moves

from .common import limits, steady
from .common.queues import release_slot

SLOTS = {"moves": 4, "files": 2, "views": 8}  # so that no kind of request waits for another
# One view runs at a time. But one that takes longer than this is waiting for something.
ALONE_SECONDS = 0.25
PATIENCE_SECONDS = 10  # then a request is refused, before a page would give up on it

_MOVES = re.compile(r"/api/v1/races/([^/]+)/moves/")
_WITHOUT_A_VIEW = ("/static/", "/healthz", "/metrics")


class RequestLimiter:
    def __init__(self) -> None:
        self._slots = {kind: asyncio.Semaphore(number) for kind, number in SLOTS.items()}
        self._paths: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._one_view, self._one_refusal = asyncio.Lock(), asyncio.Lock()
        self._waiting: Counter[str] = Counter()

    async def acquire(self, kind: str, scope: Any, slot: ExitStack) -> bool:
        """Wait for a slot, which closing `slot` releases. Returns False if none can be had."""
        if self._waiting[kind] < limits.REQUESTS_WAITING:
            self._waiting[kind] += 1
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._wait(kind, scope, slot)
                return True
            except TimeoutError:
                slot.close()
            finally:
                self._waiting[kind] -= 1
        await _hold(self._one_refusal, slot)  # a refusal takes a thread too
        return False

    async def _wait(self, kind: str, scope: Any, slot: ExitStack) -> None:
        # Requests for one path go one at a time. So a crowd in one race, or a race that is locked,
        # takes a single slot, and others need not queue behind it.
        await _hold(self._paths.setdefault((scope["method"], scope["path"]), asyncio.Lock()), slot)
        await _hold(self._slots[kind], slot)
        if kind == "views":
            await _hold(self._one_view, alone := slot.enter_context(ExitStack()))
            slot.callback(asyncio.get_running_loop().call_later(ALONE_SECONDS, alone.close).cancel)


async def _hold(lock: asyncio.Lock | asyncio.Semaphore, until_closed: ExitStack) -> None:
    await lock.acquire()
    until_closed.callback(lock.release)


def limiting_requests(application: Any) -> Any:
    """ASGI middleware. A request that gets no slot has `scope["busy"]`, and is refused for that."""
    limiters: WeakKeyDictionary[asyncio.AbstractEventLoop, RequestLimiter] = WeakKeyDictionary()

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        async def release_and_send(message: Any) -> None:
            slot.close()  # the client may be slow to read
            await send(message)

        loop = asyncio.get_running_loop()
        limiter = limiters.get(loop) or limiters.setdefault(loop, RequestLimiter())
        receive = await _with_body_read(receive)
        kind = "files" if scope["path"].startswith(_WITHOUT_A_VIEW) else "views"
        with ExitStack() as pending, ExitStack() as slot:
            if move := _MOVES.fullmatch(scope["path"]):
                kind, scope = "moves", scope | {"arrived": (now := steady.now())}
                pending.enter_context(pending_moves.track(Race.tidy_code(move[1]), [now]))
            if not await limiter.acquire(kind, scope, slot):
                scope = scope | {"busy": True}
            release_slot.set(partial(loop.call_soon_threadsafe, slot.close))
            await application(scope, receive, release_and_send)

    return middleware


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
