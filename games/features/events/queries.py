"""What readers get of an event. Whoever has its code may see all of it but the chat."""

from collections import Counter
from collections.abc import Callable, Set
from functools import cached_property

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.json_data import Json, moment
from emperor_site.common.refusals import NotFound
from games.models import Entrant, Entry, Event, EventStatus
from games.models.event import OVER
from games.races.namesakes import marks, named
from games.races.visibility.chat import show_messages

from .admission import chat_readers, needs_approval
from .chat import latest_messages, shown_to_players
from .scoring import Evening, Row, scores_of, season_of

# Stands in for a guest whose points passed to a member between two of our queries.
_MERGED = Entrant(player="", name="")


class EventReading:
    """An event as it is at one moment, for the API, the socket and the pages."""

    def __init__(self, event: Event) -> None:
        self._event, self._season = event, season_of(event)
        self._round = event.open_race

    def fields(self) -> Json:
        event, season = self._event, self._season
        evenings_played = Counter(row.entrant for one in season.evenings for row in one.table)
        return {
            **summary_fields(event),
            "race": event.race_id,
            "race_status": event.race and event.race.status,
            "next_round_at": None if event.waits_until else event.due_at and moment(event.due_at),
            "entrants": [self._entrant(one) for one in self._with_entry(Entry.ENTERED)],
            "kept_out": [self._name(one.pk) for one in self._with_entry(Entry.KEPT_OUT)],
            "waiting": [self._name(one.pk) for one in self._with_entry(Entry.WAITING)],
            "needs_approval": needs_approval(event),
            "standings": self._standings(event.evening, event.round),
            "season": [
                self._row(row) | {"evenings": evenings_played[row.entrant]} for row in season.table
            ],
            "evenings": [self._summary(evening) for evening in season.evenings],
        }

    def evening(self, number: int) -> Json:
        found = [one for one in self._season.evenings if one.number == number]
        if not found:
            raise NotFound(_("This event has had no such evening."))
        rounds = self._event.played.filter(evening=number).order_by("number")
        races = list(rounds.values_list("race__code", flat=True))
        standings = self._standings(number, len(races))
        return self._summary(found[0]) | {"races": races, "standings": standings}

    def own_fields(self) -> Callable[[int | None], Json]:
        """Reads the chat, and gives a function from a user's id to their fields, with no query."""
        event, people, playing = self._event, list(self.people.values()), self.playing
        messages, readers = latest_messages(event), chat_readers(event)
        for message in messages:  # nothing of an earlier round is held back any more
            message.aside &= self._round is not None and message.race_id == self._round.pk
        for_others = for_players = show_messages(messages, people)
        if self._round and playing:
            for_players = show_messages(shown_to_players(messages, self._round), people)
        keys = {one.user_id: one.player for one in (*messages, *people) if one.user_id}
        if event.owner:
            keys[event.owner.pk] = event.owner.player
        nothing: list[Json] = []

        def fields_of(user: int | None) -> Json:
            reads_chat = readers is None or user in readers
            chat = for_players if user in playing else for_others
            return {
                "you": keys.get(user) if user else None,
                "reads_chat": reads_chat,
                "chat": chat if reads_chat else nothing,
            }

        return fields_of

    @cached_property
    def playing(self) -> Set[int | None]:
        """The users whose game in the round that is on has not ended."""
        if self._round is None:
            return set()
        return set(self._round.seating.unfinished().values_list("user", flat=True)) - {None}

    @cached_property
    def people(self) -> dict[int, Entrant]:
        """By id, with their accounts' current player keys and names."""
        people = self._event.people.select_related("user").in_bulk()
        for entrant in people.values():
            if entrant.user:
                entrant.player, entrant.name = entrant.user.player, entrant.user.name
                entrant.program = entrant.user.program
        return dict(sorted(people.items()))

    @cached_property
    def _marks(self) -> dict[str, str]:
        return marks(self.people.values())

    def _with_entry(self, entry: Entry) -> list[Entrant]:
        return [entrant for entrant in self.people.values() if entrant.entry == entry]

    def _name(self, entrant: int) -> Json:
        return named(self.people.get(entrant) or _MERGED, self._marks)

    def _entrant(self, entrant: Entrant) -> Json:
        return self._name(entrant.pk) | {
            "there": entrant.is_there(steady.now()),
            "playing": entrant.user_id in self.playing,
        }

    def _row(self, row: Row) -> Json:
        who = self._name(row.entrant)
        return who | {"program": "program" in who, "place": row.place, "points": row.points}

    def _standings(self, evening: int, rounds: int) -> list[Json]:
        if not evening:
            return []
        scores = scores_of(self._event).filter(round__evening=evening).exclude(place=None)
        rows = scores.values_list("entrant", "round__number", "points")
        points = {(entrant, number): points for entrant, number, points in rows}
        return [
            self._row(row) | {"by_round": [points.get((row.entrant, n + 1)) for n in range(rounds)]}
            for row in self._season.evenings[evening - 1].table
        ]

    def _summary(self, evening: Evening) -> Json:
        return {
            "number": evening.number,
            "began_at": moment(evening.began_at),
            "players": len(evening.table),
            "leaders": [self._name(row.entrant) for row in evening.table if row.place == 1],
        }


def basic_fields(event: Event) -> Json:
    return {
        "code": event.code,
        **{name: getattr(event, name) for name in Event.SETTINGS},
        "starts_at": event.starts_at and moment(event.starts_at),
        "status": event.status,
    }


def summary_fields(event: Event) -> Json:
    """What a list shows of it."""
    return basic_fields(event) | {
        "owner": event.owner and event.owner.player,
        "round": event.round,
        "waits_until": event.waits_until and moment(event.waits_until),
    }


def events_of(user: User) -> QuerySet[Event]:
    """The events that the user organises, is in, or has played in, soonest first."""
    entered = user.entrants.exclude(entry=Entry.KEPT_OUT).values("event")
    events = Event.objects.filter(Q(owner=user) | Q(pk__in=entered))
    events = events.alias(over=Q(status__in=OVER), later=~Q(status=EventStatus.RUNNING))
    return events.order_by("over", "later", F("due_at").asc(nulls_last=True), "-id")


def coming_events_of(user: User) -> QuerySet[Event]:
    left = user.entrants.filter(entry=Entry.WITHDRAWN).values("event")
    return events_of(user).exclude(status__in=OVER).filter(Q(owner=user) | ~Q(pk__in=left))
