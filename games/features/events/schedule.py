"""Time zones, and the weeks of a weekly event."""

from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

WEEK = timedelta(weeks=1)


@cache
def zone_names() -> dict[str, str]:
    """By their lower case. `localtime` is the server's own zone, under no name that others know."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def next_start(first_at: datetime, zone: str, after: datetime) -> datetime:
    """The first time past `after` at which the zone's clocks show that weekday and hour.

    It counts from `first_at`, so an hour that the clocks skip moves only that one evening.
    """
    first = first_at.astimezone(ZoneInfo(zone))
    weeks = max(0, (after - first_at) // WEEK - 1)
    while (start := (first + weeks * WEEK if weeks else first).astimezone(UTC)) <= after:
        weeks += 1
    return start
