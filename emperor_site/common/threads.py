"""The threads on which a worker's sockets and background tasks use the database."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, OperationalError, connection, connections

from . import outages

Args = TypeVarTuple("Args")
T = TypeVar("T")


class DatabaseThread:
    """Like `database_sync_to_async`, but with a thread and a connection of its own.

    That one shares a thread with every other caller, and connects anew for each call.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, initializer=_leave_the_pool)

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """If `function` meets a lock, it is called again after the calls that are waiting."""
        return await retry_while_locked(self.run_once, function, *args)

    async def run_once(self, function: Callable[[*Args], T], *args: *Args) -> T:
        if outages.database_is_down():
            raise OperationalError("The database is still down.")
        return await self.run_even_if_down(function, *args)

    async def run_even_if_down(self, function: Callable[[*Args], T], *args: *Args) -> T:
        def call() -> T:
            try:
                return function(*args)
            except Error as fault:
                if not outages.is_a_lock(fault):
                    connections.close_all()  # it may be dead, so the next call opens another
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, call)


def _leave_the_pool() -> None:
    """Give this thread its own connection, which fails and recovers without a pool's delays.

    The thread works for many callers, so it hardly waits for a lock, and they try again.
    """
    options = {key: v for key, v in connection.settings_dict["OPTIONS"].items() if key != "pool"}
    own = {"OPTIONS": options, "CONN_HEALTH_CHECKS": False, "LOCK_WAIT_MS": 5}
    connection.settings_dict = connection.settings_dict | own


async def retry_while_locked(attempt: Callable[..., Awaitable[T]], *args: object) -> T:
    """With growing pauses, for up to `outages.PATIENCE_SECONDS`."""
    pause, until = 0.001, time.monotonic() + outages.PATIENCE_SECONDS
    while True:
        try:
            return await attempt(*args)
        except Exception as fault:
            if not outages.is_a_lock(fault) or time.monotonic() >= until:
                raise
        await asyncio.sleep(pause)
        pause = min(1.3 * pause, 0.1)


writer_thread = DatabaseThread("writer")  # only for moves, so no other work is ever ahead of one
shared_thread = DatabaseThread("shared")  # for rooms, credentials, the clock and the jobs
