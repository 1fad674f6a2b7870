"""A time zone for a calendar file, as yearly rules. Outlook ignores a list of dates."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import icalendar

YEARS_AHEAD = 12  # by when a rule has fallen on each of the seven dates that it allows
_WEEK = timedelta(weeks=1)
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class Change(NamedTuple):
    """Of the clocks, from one offset to another."""

    before: timedelta
    after: timedelta
    name: str


def zone_component(zone: ZoneInfo, year: int) -> icalendar.Timezone:
    """It holds from `year` on. Clocks that follow no yearly rule get their dates listed."""
    first = datetime(year - 1, 1, 1, tzinfo=UTC)
    onsets: dict[Change, list[datetime]] = defaultdict(list)
    for at, change in _changes(zone, first, first.replace(year=year + YEARS_AHEAD)):
        onsets[change].append((at + change.before).replace(tzinfo=None))
    if not any(times[0].year < year for times in onsets.values()):
        offset = _offset(zone, first)
        onsets[Change(offset, offset, zone.tzname(first) or "")] = [datetime(1970, 1, 1)]  # noqa: DTZ001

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
        if is_yearly and (days := _days_of(times)):
            part.add("rrule", {"freq": "yearly", **days})
        elif times[1:]:
            part.add("rdate", times)
        component.add_component(part)
    return component


def _changes(zone: ZoneInfo, start: datetime, end: datetime) -> Iterator[tuple[datetime, Change]]:
    """zoneinfo does not list them, so each is found between two weeks, to the minute."""
    for week in range((end - start) // _WEEK):
        at = start + week * _WEEK
        before, after = _offset(zone, at), _offset(zone, at + _WEEK)
        if before != after:
            for step in (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)):
                while _offset(zone, at + step) == before:
                    at += step
            at += timedelta(minutes=1)
            yield at, Change(before, after, at.astimezone(zone).tzname() or "")


def _offset(zone: ZoneInfo, at: datetime) -> timedelta:
    return at.astimezone(zone).utcoffset() or timedelta()


def _days_of(times: Sequence[datetime]) -> dict[str, Any] | None:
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
