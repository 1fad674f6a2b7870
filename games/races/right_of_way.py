"""SQLite has one lock, and no queue for it. Once moves have found it taken, long work waits."""

import time
from threading import Event

from django.db import connection

LONGEST_WAIT = 0.1  # seconds, since the lock may be held by another program


class RightOfWay:
    def __init__(self) -> None:
        self._released, self._lapses_at = Event(), 0.0
        self.release()

    def claim(self) -> None:
        self._lapses_at = time.monotonic() + LONGEST_WAIT
        self._released.clear()

    def release(self) -> None:
        self._released.set()

    def give(self) -> None:
        """Before a long transaction. Within one, waiting would only keep the lock for longer."""
        if not connection.in_atomic_block:
            self._released.wait(self._lapses_at - time.monotonic())


right_of_way = RightOfWay()
