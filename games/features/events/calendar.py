"""An event as an iCalendar file."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import icalendar
from django.utils.translation import gettext_lazy as _

from emperor_site.common import steady
from emperor_site.common.bidi import link_in_text
from emperor_site.common.refusals import NotFound
from games.models import Event, EventStatus

from .schedule import WEEK, Schedule, has_schedule, longest_evening

ALARM_BEFORE = timedelta(minutes=10)
YEARS_AHEAD = 12  # enough for a yearly rule to fall on each of the seven dates that it allows
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class ClockChange(NamedTuple):
    before: timedelta  # offsets from UTC
    after: timedelta
    name: str


def calendar_of(event: Event, url: str) -> bytes:
    if event.starts_at is None:
        raise NotFound(_("This event has no time yet, so there is nothing to put in a calendar."))
    if has_schedule(event):
        entries = _weekly_entries(event, url)
    else:
        entries = [_entry(event, url, _early_start(event) or event.starts_at)]

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Emperor//Events//EN")
    calendar.add("version", "2.0")
    if entries[0]["dtstart"].params.get("tzid"):  # a time in UTC names no zone
        calendar.add_component(_zone_component(ZoneInfo(event.timezone), entries[0].start.year))
    for entry in entries:
        calendar.add_component(entry)
    file: bytes = calendar.to_ical()
    return file


def _weekly_entries(event: Event, url: str) -> list[icalendar.Event]:
    """The series from its current evening on, and an entry for each evening that is moved."""
    schedule = Schedule(event)
    evenings = schedule.since(schedule.current + (_early_start(event) is not None))
    first = next(evening for evening in evenings if evening.starts_at)
    entries = [series := _entry(event, url, first.usual)]
    series.add("rrule", {"freq": "weekly"})
    for evening in (schedule.evening(week) for week in schedule.changes if week >= first.week):
        usual = evening.usual.replace(microsecond=0)
        if evening.starts_at is None:
            series.add("exdate", usual)
        else:
            entries.append(moved := _entry(event, url, evening.starts_at))
            moved.add("recurrence-id", usual)
    return entries


def _entry(event: Event, url: str, start: datetime) -> icalendar.Event:
    is_cancelled = event.status == EventStatus.CANCELLED or (event.is_over and event.lapses)
    how = _("Solitaire races. Open the link, and they start by themselves: %(url)s")
    entry = icalendar.Event()
    for name, value in {
        "uid": f"emperor-event-{event.code}",
        "sequence": event.version,
        "dtstamp": steady.now(),
        "summary": event.name,
        "description": "\n\n".join([event.description, how % {"url": link_in_text(url)}]).lstrip(),
        "url": url,
        "dtstart": start.replace(microsecond=0).astimezone(ZoneInfo(event.timezone)),
        "duration": longest_evening(event),
        "status": "CANCELLED" if is_cancelled else "CONFIRMED",
    }.items():
        entry.add(name, value)
    if not event.is_over:
        alarm = icalendar.Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", event.name)
        alarm.add("trigger", -ALARM_BEFORE)
        entry.add_component(alarm)
    return entry


def _early_start(event: Event) -> datetime | None:
    """When the running or last evening began, if that was before its time."""
    if event.status not in (EventStatus.RUNNING, EventStatus.FINISHED) or event.lapses:
        return None
    early = event.played.filter(evening=event.evening, number=1, began_at__lt=event.starts_at)
    return early.values_list("began_at", flat=True).first()


def _zone_component(zone: ZoneInfo, year: int) -> icalendar.Timezone:
    """The zone from `year` on, as yearly rules wherever its clocks follow one.

    icalendar's own `from_tzinfo` only lists dates, which Outlook ignores.
    """
    first = datetime(year - 1, 1, 1, tzinfo=UTC)
    onsets: dict[ClockChange, list[datetime]] = defaultdict(list)
    for at, change in _clock_changes(zone, first, first.replace(year=year + YEARS_AHEAD)):
        onsets[change].append((at + change.before).replace(tzinfo=None))
    if not any(times[0].year < year for times in onsets.values()):
        offset = _offset(zone, first)
        onsets[ClockChange(offset, offset, zone.tzname(first) or "")] = [datetime(1970, 1, 1)]  # noqa: DTZ001

    component = icalendar.Timezone()
    component.add("tzid", zone.key)
    for change, times in onsets.items():
        is_summer = change.after > change.before
        part = icalendar.TimezoneDaylight() if is_summer else icalendar.TimezoneStandard()
        part.add("dtstart", times[0])
        part.add("tzname", change.name)
        part.add("tzoffsetfrom", change.before)
        part.add("tzoffsetto", change.after)
        is_yearly = [time.year for time in times] == list(range(year - 1, year + YEARS_AHEAD))
        if is_yearly and (days := _yearly_rule(times)):
            part.add("rrule", {"freq": "yearly", **days})
        elif times[1:]:
            part.add("rdate", times)
        component.add_component(part)
    return component


def _clock_changes(
    zone: ZoneInfo, start: datetime, end: datetime
) -> Iterator[tuple[datetime, ClockChange]]:
    """zoneinfo does not list them, so search week by week, and then down to the minute."""
    for week in range((end - start) // WEEK):
        at = start + week * WEEK
        before, after = _offset(zone, at), _offset(zone, at + WEEK)
        if before != after:
            for step in (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)):
                while _offset(zone, at + step) == before:
                    at += step
            at += timedelta(minutes=1)
            yield at, ClockChange(before, after, at.astimezone(zone).tzname() or "")


def _offset(zone: ZoneInfo, at: datetime) -> timedelta:
    return at.astimezone(zone).utcoffset() or timedelta()


def _yearly_rule(times: Sequence[datetime]) -> dict[str, Any] | None:
    """The parts of a yearly rule that gives just these times, in its most widely read form."""
    if len({(time.weekday(), time.time()) for time in times}) > 1:
        return None
    month, weekday = times[0].month, _WEEKDAYS[times[0].weekday()]
    if all(time.month == month for time in times):
        days = sorted({time.day for time in times})
        if all(time.day + 7 > monthrange(time.year, month)[1] for time in times):
            return {"bymonth": month, "byday": f"-1{weekday}"}
        if len(weeks := {(day + 6) // 7 for day in days}) == 1:
            return {"bymonth": month, "byday": f"{weeks.pop()}{weekday}"}
        rule, part = {"bymonth": month, "byday": weekday}, "bymonthday"
    else:  # counted from the year's end, which a leap day does not move
        days = sorted({(time.date() - date(time.year + 1, 1, 1)).days for time in times})
        rule, part = {"byday": weekday}, "byyearday"
    return rule | {part: days} if days == list(range(days[0], days[0] + 7)) else None
