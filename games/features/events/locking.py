"""The lock under which an event changes.

A race is always locked before its event, as a round tells its event that it has ended. So whoever
holds an event's lock makes races, and locks none.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from emperor_site.common.refusals import NotFound
from games.models import Event, Race
from games.races.changes import announce_change

FEED = "event"


class NoSuchEvent(NotFound):
    text = _("There is no event with that code.")


def find_event(code: str, among: QuerySet[Event] | None = None) -> Event:
    events = Event.objects.select_related("race", "owner") if among is None else among
    if event := events.filter(code=Race.tidy_code(code)).first():
        return event
    raise NoSuchEvent


def lock_event(code: str) -> Event:
    return find_event(code, Event.objects.select_for_update())


def lock_events(events: QuerySet[Event]) -> list[Event]:
    """In order of id, so that no two ever wait for each other."""
    return list(Event.objects.filter(pk__in=events.values("pk")).select_for_update().order_by("id"))


def save_event(event: Event) -> Event:
    """Store and announce a change to a locked event, or to its entrants or scores."""
    event.version += 1
    event.save()
    announce_change(FEED, event.code)
    return event
