"""What readers get of an event. Whoever has its code may see all of it but the chat."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.json_data import Json, moment
from emperor_site.common.refusals import NotFound
from games.models import Entrant, Entry, Event, EventStatus, Race, Score, Seat
from games.models.event import OVER
from games.races.heats import codes_of
from games.races.namesakes import Speaker, marks, named
from games.races.visibility.chat import show_messages

from . import actions
from .admission import chat_readers, needs_approval, races_of
from .chat import is_shown, latest_messages
from .description import parts_of
from .final import finalists_among, is_final_next
from .roster import Attendee, roster_of
from .round_results import first_races
from .schedule import changed_evenings
from .tables import Evening, Row, rounds_of, season_of
from .teams import team_table

# Stands in for a guest whose points passed to a member between two of our queries.
_MERGED = Attendee(0, player="", name="")
# A round has the first of these that any of its heats has.
_FOREMOST = ["running", "countdown", "finished", "cancelled"]


class Seating(NamedTuple):
    """Someone's part in the running or latest round."""

    race_id: int
    race: str  # its code
    is_playing: bool


class EventReading:
    """An event as it is at one moment, for the API, the socket and the pages."""

    def __init__(self, event: Event) -> None:
        self.event, self._season = event, season_of(event)
        self._now = steady.now()

    def fields(self) -> Json:
        event, season, played = self.event, self._season, self.event.latest_round
        stored = played.races.order_by("id") if played else Race.objects.none()
        races = list(stored.values_list("code", "status", "ends_at"))
        statuses = [status for _code, status, _at in races]
        ends = [at for _code, status, at in races if status == "running" and at]
        evenings_played = Counter(row.entrant for one in season.evenings for row in one.table)
        lists = {
            "entrants": [self._entrant(one) for one in self._with_entry(Entry.ENTERED)],
            "kept_out": [self.name(one.pk) for one in self._with_entry(Entry.KEPT_OUT)],
            "waiting": [self._in_team(one.pk) for one in self._with_entry(Entry.WAITING)],
            "standings": self._standings(event.evening),
            "season": [
                self._row(row) | {"evenings": evenings_played[row.entrant]} for row in season.table
            ],
        }
        is_timed = event.due_at and not (event.waits_until or event.held)
        return {
            **summary_fields(event),
            **lists,
            "counts": {name: len(rows) for name, rows in lists.items()}
            | {name: sum(row[name] for row in lists["entrants"]) for name in ("there", "playing")},
            "race": event.race_id,
            "races": [code for code, _status, _at in races],
            "race_status": min(statuses, key=_FOREMOST.index, default=None),
            "round_ends_at": moment(max(ends)) if ends else None,
            "is_final": bool(played and played.is_final),
            "final_is_next": is_final_next(event),
            "held": event.held,
            "is_full": len(lists["entrants"]) >= actions.MOST_ENTRANTS,
            "description_parts": parts_of(event.description),
            "next_round_at": moment(event.due_at) if event.due_at and is_timed else None,
            "needs_approval": needs_approval(event),
            "message": event.pinned and {"id": event.pinned.pk, "text": event.pinned.text},
            "team_standings": self._teams(event.evening, event.teams),
            "evenings": [self._summary(evening) for evening in season.evenings],
            "changed_evenings": [
                {
                    "date": one.date.isoformat(),
                    "planned_at": moment(one.planned_at),
                    "starts_at": one.starts_at and moment(one.starts_at),
                }
                for one in changed_evenings(event, self._now)
            ],
        }

    def evening(self, number: int) -> Json:
        found = [one for one in self._season.evenings if one.number == number]
        if not found:
            raise NotFound(_("This event has had no such evening."))
        return self._summary(found[0]) | {
            "races": codes_of(races_of(self.event).filter(round__evening=number)),
            "rounds": first_races(self.event, number),
            "standings": self._standings(number),
            "team_standings": self._teams(number, []),
        }

    def own_fields(self) -> Callable[[int | None], Json]:
        """Reads the chat, and gives a function from a user's id to their fields, with no query."""
        event, people, seats = self.event, list(self.roster.values()), self.seats
        messages, readers, played = latest_messages(event), chat_readers(event), event.open_round
        for message in messages:  # nothing of an earlier round is held back any more
            message.aside &= played is not None and message.created_at >= played.began_at
        shown = show_messages(messages, people)
        known: list[Speaker] = [*messages, *people]
        keys = {one.user_id: one.player for one in known if one.user_id}
        keys |= {one.pk: one.player for one in (event.owner, *event.organisers.all()) if one}
        nothing: list[Json] = []

        @cache
        def chat_for(seat: Seating | None) -> list[Json]:
            race, is_playing = (seat.race_id, seat.is_playing) if seat else (None, False)
            return [
                one
                for one, message in zip(shown, messages, strict=True)
                if played is None or is_shown(message, played, race, is_playing=is_playing)
            ]

        def fields_of(user: int | None) -> Json:
            reads_chat = readers is None or user in readers
            return {
                "you": keys.get(user) if user else None,
                "reads_chat": reads_chat,
                "chat": chat_for(seats.get(user)) if reads_chat else nothing,
            }

        return fields_of

    @cached_property
    def seats(self) -> dict[int | None, Seating]:
        """By user."""
        if (played := self.event.latest_round) is None:
            return {}
        seats = Seat.objects.filter(race__round=played, user__isnull=False)
        playing = set(seats.unfinished().values_list("user", flat=True)) if played.is_open else ()
        return {
            user: Seating(race_id, code, user in playing)
            for user, race_id, code in seats.values_list("user", "race", "race__code")
        }

    @cached_property
    def roster(self) -> dict[int, Attendee]:
        return roster_of(self.event, self._now)

    @cached_property
    def people(self) -> dict[int, Entrant]:
        """The same as rows, for whoever needs their accounts."""
        people = self.event.people.select_related("user").in_bulk()
        for entrant in people.values():
            if entrant.user:
                entrant.player, entrant.name = entrant.user.player, entrant.user.name
                entrant.program = entrant.user.program
        return dict(sorted(people.items()))

    @cached_property
    def _marks(self) -> dict[str, str]:
        return marks(self.roster.values())

    def _with_entry(self, entry: Entry) -> list[Attendee]:
        return [entrant for entrant in self.roster.values() if entrant.entry == entry]

    def name(self, entrant: int) -> Json:
        return named(self.roster.get(entrant, _MERGED), self._marks)

    def _in_team(self, entrant: int) -> Json:
        return self.name(entrant) | {"team": self.roster.get(entrant, _MERGED).team or None}

    def _entrant(self, entrant: Attendee) -> Json:
        seat = self.seats.get(entrant.user_id)
        return self._in_team(entrant.pk) | {
            "there": entrant.is_there,
            "playing": bool(seat and seat.is_playing),
            "race": seat and seat.race,
        }

    def _row(self, row: Row) -> Json:
        who = self.name(row.entrant)
        return who | {"program": "program" in who, "place": row.place, "points": row.points}

    def _standings(self, evening: int) -> list[Json]:
        if not evening:
            return []
        rounds, finalists = rounds_of(self.event, evening), self._finalists(evening)
        teams = {entrant: team for one in rounds for entrant, team in one.teams.items()}
        return [
            self._row(row)
            | {
                "team": teams.get(row.entrant) or None,
                "by_round": [one.points.get(row.entrant) for one in rounds],
                "finalist": row.entrant in finalists,
                "final_place": row.final_place,
            }
            for row in self._season.evenings[evening - 1].table
        ]

    def _finalists(self, evening: int) -> set[int]:
        """Those whom its final has seated, or would if it began now."""
        event = self.event
        in_final = Score.objects.filter(
            round__event=event, round__evening=evening, round__is_final=True
        )
        if seated := set(in_final.values_list("entrant", flat=True)):
            return seated
        if not (event.final and event.is_running and evening == event.evening):
            return set()
        there = [one for one in self._with_entry(Entry.ENTERED) if one.is_there]
        return {entrant.pk for entrant in finalists_among(there, event)}

    def _teams(self, evening: int, also: Sequence[str]) -> list[Json]:
        members = Counter(one.team for one in self._with_entry(Entry.ENTERED))
        rounds = [one.team_points for one in rounds_of(self.event, evening)] if evening else []
        return [row | {"members": members[row["name"]]} for row in team_table(also, rounds)]

    def _summary(self, evening: Evening) -> Json:
        return {
            "number": evening.number,
            "began_at": moment(evening.began_at),
            "players": len(evening.table),
            "leaders": [self.name(row.entrant) for row in evening.table if row.place == 1],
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
        "organisers": sorted(member.player for member in event.organisers.all()),
        "short_code": event.short_code,
        "round": event.round,
        "waits_until": event.waits_until and moment(event.waits_until),
    }


def events_of(user: User) -> QuerySet[Event]:
    """The events that the user organises, is in, or has played in, soonest first."""
    entered = user.entrants.exclude(entry=Entry.KEPT_OUT).values("event")
    events = Event.objects.filter(organised_by(user) | Q(pk__in=entered))
    events = events.alias(over=Q(status__in=OVER), later=~Q(status=EventStatus.RUNNING))
    return events.order_by("over", "later", F("due_at").asc(nulls_last=True), "-id")


def coming_events_of(user: User) -> QuerySet[Event]:
    left = user.entrants.filter(entry=Entry.WITHDRAWN).values("event")
    return events_of(user).exclude(status__in=OVER).filter(organised_by(user) | ~Q(pk__in=left))


def organised_by(user: User) -> Q:
    return Q(owner=user) | Q(pk__in=user.shared_events.values("pk"))
