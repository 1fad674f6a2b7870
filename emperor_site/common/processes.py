"""Processes for work that would hold up the event loop, since a thread would hold the GIL."""

import asyncio
import multiprocessing
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from .side_process import become_a_side_process

Args = TypeVarTuple("Args")
T = TypeVar("T")
_starting = threading.Lock()


class SideProcess:
    """One process at low priority. It starts with its first job, and again after it has ended."""

    def __init__(self, niceness: int, stop_after: float | None = None) -> None:
        self._niceness, self._stop_after = niceness, stop_after
        self._executor: ProcessPoolExecutor | None = None
        self._stopping: threading.Timer | None = None
        self._jobs = 0
        self._lock = threading.RLock()

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        with self._in_use() as executor:
            return await asyncio.wrap_future(executor.submit(function, *args))

    def wait_for(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Like `run`, for a thread."""
        with self._in_use() as executor:
            return executor.submit(function, *args).result()

    def stop(self) -> None:
        """Its job is dropped. Another worker, or this one when it is back, will take it up."""
        with self._lock:
            if self._executor:
                for process in self._processes:  # the executor's kill_workers(), from Python 3.14
                    process.kill()
                self._executor.shutdown()
                self._executor = None

    @contextmanager
    def _in_use(self) -> Iterator[ProcessPoolExecutor]:
        with self._lock:
            executor = self._executor or self._start()
            self._jobs += 1
            if self._stopping:
                self._stopping.cancel()
        try:
            yield executor
        except BrokenExecutor:
            if self._executor is executor:  # another of its jobs may have started a new one already
                self._executor = None
            raise
        finally:
            with self._lock:
                self._jobs -= 1
                if not self._jobs and self._stop_after is not None:
                    self._stopping = threading.Timer(self._stop_after, self._stop_if_idle)
                    self._stopping.daemon = True
                    self._stopping.start()

    def _stop_if_idle(self) -> None:
        with self._lock:
            if not self._jobs:
                self.stop()

    def _start(self) -> ProcessPoolExecutor:
        # Spawned, because a fork would copy the server's sockets, threads and locks.
        executor = ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), become_a_side_process, (self._niceness,)
        )
        with _starting:  # one at a time, so that the new child is ours
            others = set(multiprocessing.active_children())
            executor.submit(int)  # its first job starts the process
            self._processes = set(multiprocessing.active_children()) - others
        self._executor = executor
        return executor
