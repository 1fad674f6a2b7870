"""Processes for work that would hold up the event loop, since a thread would hold the GIL.

A side process imports this module, so it has no Django.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")


class SideProcess:
    """One process at low priority. It starts with its first job, and again after it has ended."""

    def __init__(self, niceness: int, stop_after: float | None = None) -> None:
        self._niceness, self._stop_after = niceness, stop_after
        self._executor: ProcessPoolExecutor | None = None
        self._stopping: asyncio.TimerHandle | None = None
        self._jobs = 0

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        loop, executor = asyncio.get_running_loop(), self._executor or self._start()
        if self._stopping:
            self._stopping.cancel()
        self._jobs += 1
        try:
            return await loop.run_in_executor(executor, function, *args)
        except BrokenExecutor:
            if self._executor is executor:  # another of its jobs may have started a new one already
                self._executor = None
            raise
        finally:
            self._jobs -= 1
            if not self._jobs and self._stop_after is not None:
                self._stopping = loop.call_later(self._stop_after, self.stop)

    def stop(self) -> None:
        """Its job is dropped. Another worker, or this one when it is back, will take it up."""
        if self._executor:
            for process in self._processes:  # the executor's kill_workers(), from Python 3.14 on
                process.kill()
            self._executor.shutdown()
            self._executor = None

    def _start(self) -> ProcessPoolExecutor:
        others = set(multiprocessing.active_children())
        # Spawned, because a fork would copy the server's sockets, threads and locks.
        executor = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), become_a_side_process, (self._niceness,)
        )
        executor.submit(int)  # its first job starts the process
        self._executor, self._processes = executor, set(multiprocessing.active_children()) - others
        return executor


def become_a_side_process(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us too, but the server stops us
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
