"""When a weekly event's evenings are."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from games.models import Event, EventStatus

WEEK = timedelta(weeks=1)
MISSED_EVENING = timedelta(hours=12)  # after an outage this long, a weekly evening is skipped


def is_missed(event: Event, now: datetime) -> bool:
    is_late = event.due_at is not None and now - event.due_at > MISSED_EVENING
    return is_late and event.is_weekly and not event.is_running


def schedule_next(event: Event, after: datetime) -> None:
    assert event.first_at
    event.starts_at = event.due_at = next_start(event.first_at, event.timezone, after)
    event.status, event.waits_until, event.held = EventStatus.SCHEDULED, None, False


def next_start(first_at: datetime, zone: str, after: datetime) -> datetime:
    """The first time past `after` at which the zone's clocks show `first_at`'s weekday and hour.

    It counts from `first_at`, so an hour that the clocks skip moves only that one evening.
    """
    first = first_at.astimezone(ZoneInfo(zone))
    weeks = max(0, (after - first_at) // WEEK - 1)
    while (start := (first + weeks * WEEK if weeks else first).astimezone(UTC)) <= after:
        weeks += 1
    return start
