"""When a weekly event's evenings are: each week at its hour, but for those moved or skipped.

Evenings keep their order, however they are moved. `Event.starts_at` is the real start of the
current one, which is running or comes next.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from games.models import EveningChange, Event, EventStatus, Race

WEEK = timedelta(weeks=1)
MISSED_EVENING = timedelta(hours=12)  # after an outage this long, a weekly evening is skipped
LIKELY_PAUSE = timedelta(minutes=5)  # where an organiser starts each round


class PlannedEvening(NamedTuple):
    week: int  # from the event's `first_at`
    usual: datetime  # as the zone's clocks show it, even if they skip that hour
    starts_at: datetime | None  # None: it is skipped

    @property
    def date(self) -> date:
        return self.usual.date()

    @property
    def planned_at(self) -> datetime:
        return self.usual.astimezone(UTC)

    @property
    def is_changed(self) -> bool:
        return self.starts_at != self.planned_at


class Schedule:
    """Of a weekly event that has a start."""

    def __init__(self, event: Event) -> None:
        assert event.first_at
        assert event.starts_at
        self._event, self._first_at = event, event.first_at
        # By week, a changed evening's start.
        self.changes = {self.week_of(one.planned_at): one.starts_at for one in event.changes.all()}
        moved = (week for week, at in self.changes.items() if is_same_time(at, event.starts_at))
        self.current = next(moved, self.week_of(event.starts_at))

    def week_of(self, time: datetime) -> int:
        """That of the nearest usual start."""
        return (time - self._first_at + WEEK / 2) // WEEK

    def evening(self, week: int) -> PlannedEvening:
        usual = usual_start(self._first_at, self._event.timezone, week)
        return PlannedEvening(week, usual, self.changes.get(week, usual.astimezone(UTC)))

    def since(self, week: int) -> Iterator[PlannedEvening]:
        return map(self.evening, count(week))

    def coming(self, now: datetime) -> Iterator[PlannedEvening]:
        """Those that have not begun. A skipped one stays a while, for whoever turns up to it."""
        if self._event.is_running:
            return self.since(self.current + 1)
        week = self.current
        while (before := self.evening(week - 1)).starts_at is None:
            if before.planned_at < now - MISSED_EVENING:
                break
            week -= 1
        return self.since(week)

    def changed(self, now: datetime) -> list[PlannedEvening]:
        first = next(self.coming(now)).week
        return [self.evening(week) for week in sorted(self.changes) if week >= first]

    def room_for(self, week: int) -> tuple[datetime, datetime]:
        """Its earliest and latest start. They leave room for its neighbours to be put back."""
        before, after = self.evening(week - 1), self.evening(week + 1)
        length = longest_evening(self._event)
        return (
            max(before.planned_at, before.starts_at or before.planned_at) + length,
            min(after.planned_at, after.starts_at or after.planned_at) - length,
        )

    def store(self, since: int) -> None:
        """Store `changes` from that week on, and forget the earlier ones."""
        evenings = [self.evening(week) for week in self.changes if week >= since]
        self._event.changes.all().delete()
        EveningChange.objects.bulk_create(
            EveningChange(event=self._event, planned_at=one.planned_at, starts_at=one.starts_at)
            for one in evenings
            if one.is_changed
        )


def has_schedule(event: Event) -> bool:
    return event.is_weekly and event.starts_at is not None and not event.is_over


def changed_evenings(event: Event, now: datetime) -> list[PlannedEvening]:
    return Schedule(event).changed(now) if has_schedule(event) else []


def usual_start(first_at: datetime, zone: str, week: int) -> datetime:
    """It counts from `first_at`, so an hour that the clocks skip moves only that one evening."""
    first = first_at.astimezone(ZoneInfo(zone))
    return first + week * WEEK if week else first


def is_same_time(one: datetime | None, other: datetime | None) -> bool:
    """Compared to the millisecond, since the API gives clients no more digits."""
    return abs(one - other) < timedelta(milliseconds=1) if one and other else one is other


def longest_evening(event: Event) -> timedelta:
    race = Race(**event.round_settings)
    one_round = timedelta(seconds=race.countdown + (race.time_limit or 0))
    pause = LIKELY_PAUSE if event.pause is None else timedelta(seconds=event.pause)
    rounds = event.rounds + (event.final is not None)
    return rounds * one_round + (rounds - 1) * pause


def is_missed(event: Event, now: datetime) -> bool:
    is_late = event.due_at is not None and now - event.due_at > MISSED_EVENING
    return is_late and event.is_weekly and not event.is_running


def schedule_next(event: Event, after: datetime) -> None:
    """The first evening that starts later than `after`, which may be the current one."""
    schedule = Schedule(event)
    evenings = schedule.since(schedule.current + is_same_time(event.starts_at, after))
    coming = next(one for one in evenings if one.starts_at and one.starts_at > after)
    if schedule.changes and coming.week > schedule.current:
        schedule.store(since=schedule.current + 1)
    if coming.week > schedule.current:
        event.pinned = None  # it was said for the evening that has passed
    wait_for(event, coming)


def wait_for(event: Event, evening: PlannedEvening) -> None:
    event.starts_at = event.due_at = evening.starts_at
    event.status, event.waits_until, event.held = EventStatus.SCHEDULED, None, False


def carry_changes_over(event: Event, before: Event) -> None:
    """After a change of settings, each move or skip passes to the nearest evening, if it can.

    A new start is the hour of every week, also if the evening that it replaces had been moved.
    """
    if not has_schedule(before) or not (old := Schedule(before)).changes:
        return
    if not has_schedule(event):
        event.changes.all().delete()
        event.first_at = event.starts_at
        return
    has_its_start = is_same_time(event.starts_at, before.starts_at)
    if has_its_start and event.timezone == before.timezone:
        return

    def in_new_zone(time: datetime | None) -> datetime | None:
        shown = time and time.astimezone(ZoneInfo(before.timezone))
        return shown and shown.replace(tzinfo=ZoneInfo(event.timezone)).astimezone(UTC)

    # The form keeps the hour on the clock when only the zone is changed.
    has_its_hour = not has_its_start and is_same_time(
        event.starts_at, in_new_zone(before.starts_at)
    )
    if has_its_start or has_its_hour:
        planned_at = old.evening(old.current).planned_at
        event.first_at = in_new_zone(planned_at) if has_its_hour else planned_at
    new = Schedule(event)
    new.changes = {0: event.starts_at}
    for evening in map(old.evening, old.changes.keys() - {old.current}):
        week = new.week_of(evening.planned_at)
        start = in_new_zone(evening.starts_at) if has_its_hour else evening.starts_at
        earliest, latest = new.room_for(week)
        if start is None or (week > 0 and earliest <= start <= latest):
            new.changes.setdefault(week, start)
    new.store(since=next(week for week in count(0, -1) if week - 1 not in new.changes))
