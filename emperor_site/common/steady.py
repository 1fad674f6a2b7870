"""The time, as races keep it: one clock for all workers, which never jumps unnoticed.

It runs by this machine's uptime, so setting the system's clock does nothing to it. Each heartbeat
compares it with the database's clock, which it then follows.
"""

import logging
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime

logger = logging.getLogger(__name__)

# In seconds. A smaller difference is made up a little at each heartbeat, too slowly to tell.
SMALLEST_JUMP, SLEW = 2, 0.01


def uptime() -> float:
    """Unlike `time.monotonic`, it counts the time that a laptop was asleep."""
    if sys.platform == "win32":
        return time.monotonic()
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.clock_gettime(time.CLOCK_MONOTONIC)


class SteadyClock:
    def __init__(self) -> None:
        self._offset = time.time() - uptime()
        self._jumped_at: datetime | None = None  # or when it was first set

    def now(self) -> datetime:
        return datetime.fromtimestamp(uptime() + self._offset, UTC)

    def follow(self, read_reference: Callable[[], datetime]) -> None:
        """The reading was true at some moment of the call, however long that took."""
        before, reference, after = uptime(), read_reference().timestamp(), uptime()
        nearest = min(max(self._offset, reference - after), reference - before)
        error = nearest - self._offset
        if self._jumped_at and abs(error) < SMALLEST_JUMP:
            self._offset += min(max(error, -SLEW), SLEW)
            return
        if self._jumped_at:
            logger.warning("The clock of the database's machine has jumped by %+d s.", round(error))
        self._offset = nearest
        self._jumped_at = self.now()

    def corrected(self, moment: datetime, now: datetime) -> datetime:
        """A time that was read a moment before `now`, in case the clock has jumped in between."""
        return min(max(moment, self._jumped_at or moment), now)


_clock = SteadyClock()
now, follow, corrected = _clock.now, _clock.follow, _clock.corrected
