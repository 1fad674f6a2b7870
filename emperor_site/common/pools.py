"""Heavy work that requests ask for. Each kind has a queue of its own, which refuses when full."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from typing import ClassVar, TypeVar, TypeVarTuple

from django.db import connection

from .processes import SideProcess
from .refusals import Busy, Unavailable

Args = TypeVarTuple("Args")
T = TypeVar("T")

IDLE_SECONDS = 60  # after which a side process ends, and gives its memory back
# Set for each request that a worker serves. It lets other requests have this one's turn.
give_up_turn: ContextVar[Callable[[], None] | None] = ContextVar("give_up_turn", default=None)


class Queue:
    """Places for requests that have to wait. No setting lifts their number."""

    def __init__(self, places: int, complaint: str, longest_pause: int = 1) -> None:
        self.places, self._complaint, self._longest_pause = places, complaint, longest_pause
        self._taken = 0
        self._lock = Lock()

    @contextmanager
    def place(self) -> Iterator[None]:
        """Raises Busy if there is none."""
        with self._lock:
            if self._taken >= self.places:
                # At random, so that those who were refused together do not come back together.
                raise Busy(self._complaint, random.randint(1, self._longest_pause))
            self._taken += 1
        try:
            yield
        finally:
            with self._lock:
                self._taken -= 1

    @staticmethod
    def step_aside() -> bool:
        """Leave the turn and the database connection to others. Returns whether that was possible.

        A shell has neither to leave. In a transaction, waiting would hold its locks for longer.
        """
        if (give_up := give_up_turn.get()) is None or connection.in_atomic_block:
            return False
        connection.close()
        give_up()
        return True


class Pool(Queue):
    """A queue for a side process, which does one job at a time."""

    _all: ClassVar[list["Pool"]] = []

    def __init__(self, places: int, complaint: str, longest_pause: int = 1) -> None:
        super().__init__(places, complaint, longest_pause)
        # After moves, but before the background's jobs: somebody is waiting.
        self.process = SideProcess(niceness=5, stop_after=IDLE_SECONDS)
        self._all.append(self)

    def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        with self.place():
            return self.run_in_place(function, *args)

    def run_in_place(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """For a caller who holds a place."""
        if not self.step_aside():
            return function(*args)
        for _ in range(2):  # a process that was killed is noticed only by its next job
            with suppress(BrokenExecutor):
                return self.process.wait_for(function, *args)
        raise Unavailable("The server could not finish that. Try again.")

    @classmethod
    def stop_all(cls) -> None:
        for pool in cls._all:
            pool.process.stop()
