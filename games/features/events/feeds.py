"""An event's socket: the event, and its chat."""

from collections.abc import Collection, Mapping, Set

from django.db.models import Q, Sum

from emperor_site.common import steady
from games.live.feeds import Reading, Source
from games.models import Event, Race

from . import presence
from .locking import FEED, find_event
from .queries import EventReading


class Events(Source):
    name, route = FEED, "events/<str:code>/"

    def key_for(self, user_id: int | None, **route: str) -> str:
        return Race.tidy_code(route["code"])

    def pulses(self, keys: Collection[str]) -> Mapping[str, object]:
        there = Sum("people__id", filter=Q(people__there_until__gt=steady.now()))
        versions = ("version", "chat_version", "race__version", "race__chat_version")
        rows = (
            Event.objects.filter(code__in=keys).values_list("code", *versions).annotate(there=there)
        )
        return {code: pulse for code, *pulse in rows}

    def read(self, key: str) -> Reading:
        event = find_event(key)
        reading = EventReading(event)
        fields, own_fields = reading.fields(), reading.own_fields()
        return Reading(lambda user: fields | own_fields(user), event.race_id or "")

    def key_of_race(self, race: Race) -> str | None:
        return played.event_id if (played := race.event_round) else None

    def note_presence(self, users: Mapping[str, Set[int]]) -> None:
        presence.note_presence(users)


SOURCE = Events()
