"""An event as an iCalendar file."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from emperor_site.common import steady
from emperor_site.common.refusals import NotFound
from games.models import Event, EventStatus, Race

ZONE_KNOWN_FOR = timedelta(days=10 * 365)  # the file lists each change of the clocks


def calendar_of(event: Event, url: str) -> bytes:
    import icalendar  # here, because it takes 8 MB, and most servers never need it

    if event.starts_at is None:
        raise NotFound("This event has no time yet, so there is nothing to put in a calendar.")
    start = event.starts_at.replace(microsecond=0).astimezone(ZoneInfo(event.timezone))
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
        "status": "CANCELLED" if event.status == EventStatus.CANCELLED else "CONFIRMED",
    }.items():
        entry.add(name, value)
    if event.is_weekly and not event.is_over:
        entry.add("rrule", {"freq": "weekly"})

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Emperor//Events//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    calendar.add_missing_timezones(start.date() - timedelta(days=1), start.date() + ZONE_KNOWN_FOR)
    # Some programs want a zone before its first use.
    calendar.subcomponents.sort(key=lambda part: part is entry)
    file: bytes = calendar.to_ical()
    return file


def _longest_evening(event: Event) -> timedelta:
    race = Race(**event.race_settings)
    a_round = race.countdown + (race.time_limit or 0)
    return timedelta(seconds=event.rounds * (a_round + event.pause) - event.pause)
