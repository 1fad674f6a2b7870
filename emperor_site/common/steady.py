"""The time, as races keep it. When the system's clock is set back, it runs on.

Otherwise race clocks would stand still until the system's had caught up, and moves made meanwhile
would win every tie. It gives its lead back by running a little slow.
"""

import time
from datetime import datetime, timedelta

from django.utils import timezone

CATCHING_UP = 0.01  # seconds in each second
LONGEST_STEP = 3600  # seconds. A clock that was out by more is not worth following


class SteadyClock:
    def __init__(self) -> None:
        # How far it is ahead of the monotonic clock, and when that was. One value, for threads.
        self._last = (-float("inf"), 0.0)

    def now(self) -> datetime:
        before, system, after = time.monotonic(), time.time(), time.monotonic()
        offset, at = self._last
        offset = max(offset - CATCHING_UP * (after - at), system - after)
        if (lead := offset - (system - before)) > LONGEST_STEP:
            offset, lead = system - after, 0
        self._last = offset, after
        return timezone.now() + timedelta(seconds=lead) if lead > 0.001 else timezone.now()


now = SteadyClock().now
