"""Threads for the ORM."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connections

from emperor_site.common.database import leave_the_pool

Args = TypeVarTuple("Args")
T = TypeVar("T")


class DatabaseThread:
    """Like `database_sync_to_async`, but with a thread and a connection of its own.

    That one shares a thread with every other caller, and connects anew for each call.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, initializer=leave_the_pool)

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        def call() -> T:
            try:
                return function(*args)
            except Error:
                connections.close_all()  # it may be dead, so the next call opens another
                raise

        return await asyncio.get_running_loop().run_in_executor(self._executor, call)

    async def close(self) -> None:
        await self.run(connections.close_all)
        self._executor.shutdown()
