"""Side processes, for work that would hold up the event loop, since a thread would hold the GIL.

Each of them imports this module, so it imports no Django.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
T = TypeVar("T")

IDLE_SECONDS = 60
NICENESS = 10  # live races come first


class ProcessPool:
    """A `ProcessPoolExecutor` that starts when it is needed, and again after a stop or a crash."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: ProcessPoolExecutor | None = None
        self._running: set[Future[Any]] = set()
        self._used_at = 0.0
        self._lock = threading.RLock()

    def submit(self, function: Callable[[*Args], T], *args: *Args) -> Future[T]:
        with self._lock:
            try:
                future = (self._executor or self._start()).submit(function, *args)
            except BrokenExecutor:  # one of its processes was killed
                self.stop()
                future = self._start().submit(function, *args)
            self._running.add(future)
        future.add_done_callback(self._note_done)
        return future

    def stop(self) -> None:
        """Work that is under way fails with `BrokenExecutor`."""
        with self._lock:
            if self._executor:
                self._pipe_to_children.close()
                self._executor.shutdown()
                self._executor = None

    def stop_if_idle(self) -> None:
        """To give the processes' memory back."""
        with self._lock:
            if not self._running and time.monotonic() - self._used_at >= IDLE_SECONDS:
                self.stop()

    def _note_done(self, future: Future[Any]) -> None:
        self._used_at = time.monotonic()
        self._running.discard(future)

    def _start(self) -> ProcessPoolExecutor:
        # Spawned, because a fork would copy the server's sockets, threads and locks.
        context = multiprocessing.get_context("spawn")
        pipe_from_server, self._pipe_to_children = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._size, context, _set_up, (pipe_from_server,))
        return self._executor


def _set_up(pipe_from_server: Connection) -> None:
    """A side process ends when its pipe closes: at a stop, or however the server dies."""

    def exit_when_it_closes() -> None:
        with suppress(EOFError, OSError):
            pipe_from_server.recv_bytes()
        os._exit(0)

    threading.Thread(target=exit_when_it_closes, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us too, but the server stops us
    if hasattr(os, "nice"):
        os.nice(NICENESS)


# All of a worker's heavy work. Each queue and each background task submits one piece at a time.
side_processes = ProcessPool(4)
