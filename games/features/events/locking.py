"""The lock under which an event changes.

A race is always locked before its event, because a race that ends updates its event. So code that
holds an event's lock may create races, but must not wait for any. Like a race's, this lock lets a
foreign key be checked, which happens in no order.
"""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from emperor_site.common.refusals import NotFound
from games.models import Event, Race
from games.races import heartbeat
from games.races.changes import announce_change

FEED = "event"


class NoSuchEvent(NotFound):
    text = _("There is no event with that code.")


def find_event(code: str, among: QuerySet[Event] | None = None) -> Event:
    events = (
        Event.objects.select_related("race__round", "owner", "pinned") if among is None else among
    )
    if event := events.filter(code=Race.tidy_code(code)).first():
        return event
    raise NoSuchEvent


def lock_event(code: str) -> Event:
    heartbeat.give_back_lost_time()  # or an earlier outage would move a round that begins now
    return find_event(code, Event.objects.select_for_update(no_key=True))


def lock_events(which: Q) -> QuerySet[Event]:
    """The events are locked when the result is read, in order of id to avoid deadlocks."""
    ids = Event.objects.filter(which).values("pk")
    return Event.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("id")


def save_event(event: Event) -> Event:
    """Store and announce a change to a locked event, or to its entrants or scores."""
    event.version += 1
    event.save()
    announce_change(FEED, event.code)
    return event


def save_events(events: Collection[Event]) -> None:
    """As `save_event`, in one query, where only their entrants or scores have changed."""
    raised = {name: F(name) + 1 for name in ("version", "points_version")}
    Event.objects.filter(pk__in=[event.pk for event in events]).update(**raised)
    announce_change(FEED, *(event.code for event in events))
