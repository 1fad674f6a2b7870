"""Slow work that requests ask for. Each kind has a bounded queue, which refuses when it is full."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock
from typing import TypeVar, TypeVarTuple

from django.db import connection
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from .processes import side_processes
from .refusals import Busy, Unavailable

Args = TypeVarTuple("Args")
T = TypeVar("T")

# The request limiter sets it for each request.
release_slot: ContextVar[Callable[[], object] | None] = ContextVar("release_slot", default=None)


def release_slot_and_connection() -> bool:
    """Call it before a long wait, so that other requests can run. Returns whether it released them.

    A shell has no slot. In a transaction, waiting would hold its locks for longer.
    """
    if (release := release_slot.get()) is None or connection.in_atomic_block:
        return False
    connection.close()
    release()
    return True


class WorkQueue:
    """Places for the requests that wait for one kind of work. No setting lifts their number."""

    def __init__(self, places: int, complaint: StrPromise, longest_pause: int = 1) -> None:
        self.places, self._complaint, self._longest_pause = places, complaint, longest_pause
        self.one_at_a_time = Lock()
        self._taken = 0
        self._counting = Lock()

    @contextmanager
    def place(self) -> Iterator[None]:
        """Raises Busy if there is none."""
        with self._counting:
            if self._taken >= self.places:
                # At random, so that those who were refused together do not come back together.
                raise Busy(self._complaint, random.randint(1, self._longest_pause))
            self._taken += 1
        try:
            yield
        finally:
            with self._counting:
                self._taken -= 1

    def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """In a side process. Call it outside a transaction, with a function free of Django."""
        with self.place():
            return self.run_in_place(function, *args)

    def run_in_place(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Like `run`, for a caller who already holds a place."""
        if not release_slot_and_connection():
            return function(*args)
        with self.one_at_a_time:
            for _attempt in range(2):  # its process may be killed
                with suppress(BrokenExecutor):
                    return side_processes.submit(function, *args).result()
        raise Unavailable(_("The server could not finish that. Try again."))
