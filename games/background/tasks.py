"""Tasks that outlive their faults, and threads on which they use the ORM."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, OperationalError, connections
from redis import RedisError

from emperor_site.common import outages
from emperor_site.common.database import leave_the_pool
from emperor_site.common.refusals import DATABASE_FAULTS

Args = TypeVarTuple("Args")
T = TypeVar("T")
logger = logging.getLogger(__name__)
RETRY_SECONDS = 0.5


class DatabaseThread:
    """Like `database_sync_to_async`, but with a thread and a connection of its own.

    That one shares a thread with every other caller, and connects anew for each call.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, initializer=leave_the_pool)

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """What `function` returns. If it meets a lock, it is called again, after others' calls."""
        _require_no_outage()
        return await self.run_even_in_an_outage(function, *args)

    async def run_once(self, function: Callable[[*Args], T], *args: *Args) -> T:
        _require_no_outage()
        return await self._call(function, *args)

    async def run_even_in_an_outage(self, function: Callable[[*Args], T], *args: *Args) -> T:
        pauses = pauses_for_a_lock()
        while True:
            try:
                return await self._call(function, *args)
            except OperationalError as fault:
                if not outages.is_a_lock(fault) or (pause := next(pauses, None)) is None:
                    raise
            await asyncio.sleep(pause)

    async def close(self) -> None:
        await self._call(connections.close_all)
        self._executor.shutdown()

    def _call(self, function: Callable[[*Args], T], *args: *Args) -> Awaitable[T]:
        def call() -> T:
            try:
                return function(*args)
            except Error as fault:
                if not outages.is_a_lock(fault):
                    connections.close_all()  # it may be dead, so the next call opens another
                raise

        return asyncio.get_running_loop().run_in_executor(self._executor, call)


def _require_no_outage() -> None:
    if outages.database_is_down():
        raise OperationalError("It is still out.")


def pauses_for_a_lock() -> Iterator[float]:
    """Seconds between tries, growing, until our patience ends."""
    pause, until = 0.001, time.monotonic() + outages.PATIENCE_SECONDS
    while time.monotonic() < until:
        yield pause
        pause = min(1.3 * pause, 0.1)


def supervise(
    work: Callable[[], Awaitable[None]], name: str = "", after: float = 0
) -> asyncio.Task[None]:
    """Run `work` again and again, and log its faults. It begins, or begins anew, `after` s."""
    name = name or work.__qualname__
    of_a_service: tuple[type[Exception], ...] = (*DATABASE_FAULTS, RedisError, OSError)

    async def repeat() -> None:
        await asyncio.sleep(after)
        failing = False
        while True:
            try:
                await work()
                failing = False
            except of_a_service as error:
                if not failing:  # one line for an outage, however long it lasts
                    logger.warning("%s is waiting for a service: %s", name, error)
                failing = True
                await asyncio.sleep(max(RETRY_SECONDS, after))
            except Exception:
                logger.exception("%s failed, and starts again.", name)
                await asyncio.sleep(max(RETRY_SECONDS, after))

    # In the context of whichever request came first, it would inherit that request's executor.
    return asyncio.create_task(repeat(), name=name, context=contextvars.Context())


async def cancel_all(tasks: Iterable[asyncio.Task[None]]) -> None:
    running = set(tasks)
    while running:  # again and again, since a library may swallow a cancellation
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=0.1)
