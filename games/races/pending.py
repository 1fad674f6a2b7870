"""Moves that have reached this worker, and are not stored yet. Any thread may ask about them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from threading import Event

from django.db import connection

LONGEST_WAIT = 0.1  # seconds, since the lock may be held by another program


class PendingMoves:
    def __init__(self) -> None:
        self._queues: dict[object, tuple[str, Sequence[datetime]]] = {}
        self._stored, self._blocked_until = Event(), 0.0

    @contextmanager
    def track(self, code: str, arrivals: Sequence[datetime]) -> Iterator[None]:
        """For a socket or a request. It keeps `arrivals` up to date, with the oldest first."""
        self._queues[key := object()] = code, arrivals
        try:
            yield
        finally:
            del self._queues[key]

    def any_before(self, code: str, deadline: datetime) -> bool:
        """A move is timed by its arrival, so a race waits for those that came in time."""
        for race_code, arrivals in self._queues.copy().values():
            with suppress(IndexError):  # asking for its length first would be a race condition
                if race_code == code and arrivals[0] < deadline:
                    return True
        return False

    def note_blocked(self) -> None:
        """The writer has found a lock taken."""
        self._blocked_until = time.monotonic() + LONGEST_WAIT
        self._stored.clear()

    def note_stored(self) -> None:
        self._stored.set()

    def wait_if_blocked(self) -> None:
        self._stored.wait(self._blocked_until - time.monotonic())


pending_moves = PendingMoves()


def wait_for_pending_moves() -> None:
    """Call it before a long transaction: SQLite has one lock, and no queue for it."""
    if not connection.in_atomic_block:  # or waiting would only keep the lock for longer
        pending_moves.wait_if_blocked()
