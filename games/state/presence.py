"""Who is at a race. Each process stamps the seats of its live sockets, and the stamps age."""

from datetime import datetime, timedelta

STAMP_EVERY = timedelta(seconds=3)
AWAY_AFTER = timedelta(seconds=8)
HOST_GONE_AFTER = timedelta(minutes=1)


def absence(seen_at: datetime | None, now: datetime) -> timedelta:
    return now - seen_at if seen_at else timedelta.max


def is_away(seen_at: datetime | None, now: datetime) -> bool:
    return absence(seen_at, now) > AWAY_AFTER
