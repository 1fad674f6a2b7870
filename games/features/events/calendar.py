"""An event as an iCalendar file."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from emperor_site.common import steady
from emperor_site.common.refusals import NotFound
from games.models import Event, EventStatus, Race

from .schedule import next_start


def calendar_of(event: Event, url: str) -> bytes:
    import icalendar  # here, because it takes 8 MB, and most servers never need it

    from .zones import zone_component

    if event.starts_at is None:
        raise NotFound("This event has no time yet, so there is nothing to put in a calendar.")
    zone = ZoneInfo(event.timezone)
    start = _start_of(event, event.starts_at).replace(microsecond=0).astimezone(zone)
    is_off = event.status == EventStatus.CANCELLED or (event.is_over and event.lapses)
    entry = icalendar.Event()
    for name, value in {
        "uid": f"emperor-event-{event.code}",
        "sequence": event.version,
        "dtstamp": steady.now(),
        "summary": event.name,
        "description": f"Solitaire races. Open the link, and they start by themselves: {url}",
        "url": url,
        "dtstart": start,
        "duration": _longest_evening(event),
        "status": "CANCELLED" if is_off else "CONFIRMED",
    }.items():
        entry.add(name, value)
    if event.is_weekly and not event.is_over:
        entry.add("rrule", {"freq": "weekly"})

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Emperor//Events//EN")
    calendar.add("version", "2.0")
    if entry["dtstart"].params.get("tzid"):  # a time in UTC names no zone
        calendar.add_component(zone_component(zone, start.year))
    calendar.add_component(entry)
    file: bytes = calendar.to_ical()
    return file


def _start_of(event: Event, planned: datetime) -> datetime:
    """An evening that began early does not take place again at the time that was planned."""
    if event.status not in (EventStatus.RUNNING, EventStatus.FINISHED) or event.lapses:
        return planned
    first = event.played.filter(evening=event.evening, number=1).select_related("race").first()
    if first is None or first.race.created_at >= planned:
        return planned
    if event.is_weekly and not event.is_over:
        return next_start(event.first_at or planned, event.timezone, planned)
    return first.race.created_at


def _longest_evening(event: Event) -> timedelta:
    race = Race(**event.race_settings)
    a_round = race.countdown + (race.time_limit or 0)
    return timedelta(seconds=event.rounds * (a_round + event.pause) - event.pause)
