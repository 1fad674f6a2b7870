"""Processes for work that would hold up the event loop, since a thread would hold its lock."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

from games.solver.jobs import become_a_side_process

Args = TypeVarTuple("Args")
T = TypeVar("T")


class SideProcess:
    """One process at low priority. It starts with its first job, and again after it has ended."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        # Spawned, because a fork would copy the server's sockets, threads and locks.
        executor = self._executor = self._executor or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), become_a_side_process, (self._niceness,)
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, function, *args)
        except BrokenExecutor:
            if self._executor is executor:  # another of its jobs may have started a new one already
                self._executor = None
            raise

    def stop(self) -> None:
        """Its job is dropped. Another worker, or this one when it is back, will take it up."""
        if self._executor:
            for process in self._executor._processes.values():  # kill_workers() from Python 3.14 on
                process.kill()
            self._executor.shutdown()
            self._executor = None
