"""Reporting a game, a chat message or a name. Each route finds it among what its caller may see."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from emperor_site.common.api import Choice, Text, validated
from emperor_site.common.json_data import Json
from emperor_site.common.refusals import Invalid, NotAllowed, NotFound
from games.features.daily.api import DailySerializer
from games.features.daily.queries import game_in_table
from games.features.events.lifecycle import current_event
from games.features.events.locking import find_event
from games.features.events.queries import EventReading
from games.features.events.teams import team_called
from games.features.players.queries import find_player
from games.models import Daily, Remark, Seat
from games.models.seat import Person
from games.races import visibility
from games.races.api import RaceView, described
from games.races.reading import current_race
from games.races.serializers import PlayerSerializer, RaceSerializer

from .actions import ONLY_PEOPLE, report_event, report_game, report_message, report_name


class ReportSerializer(PlayerSerializer):
    reason = Text()


class DailyReportSerializer(DailySerializer, ReportSerializer):
    day = s.DateField(default=Daily.today, help_text="In UTC. By default, today.")


class ReasonSerializer(s.Serializer[Any]):
    reason = Text(default="", allow_blank=True)


class NameReportSerializer(PlayerSerializer, ReasonSerializer):
    pass


class EventReportSerializer(ReasonSerializer):
    about = Choice(["name", "description", "team"], default="name")
    team = Text(default="", allow_blank=True, help_text="Its name, if the report is about a team.")


class ReceiptSerializer(s.Serializer[Any]):
    repeated = s.BooleanField(help_text="Whether you had an open report of it already.")


class ReportedRaceSerializer(RaceSerializer, ReceiptSerializer):
    pass


class GameReport(RaceView):
    @described(ReportedRaceSerializer, ReportSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Ask the moderators to look at a game of a finished race."""
        state, body = current_race(code), validated(ReportSerializer, request.data)
        game = visibility.finished_game(state, self.user.pk, body["player"])
        repeated = report_game(game, self.user, body["reason"])
        return Response(self.show(state) | {"repeated": repeated})


class DailyReport(RaceView):
    @described(ReceiptSerializer, DailyReportSerializer)
    def post(self, request: Request) -> Response:
        """Ask the moderators to look at a game in a daily table, today's too."""
        body = validated(DailyReportSerializer, request.data)
        reason = body.pop("reason")
        return Response({"repeated": report_game(game_in_table(**body), self.user, reason)})


class ProfileReport(RaceView):
    @described(ReceiptSerializer, ReasonSerializer)
    def post(self, request: Request, player: str) -> Response:
        """Ask the moderators to look at the name that a member or a guest has now."""
        user, body = find_player(player), validated(ReasonSerializer, request.data)
        return Response({"repeated": report_name(user, user.name, self.user, **body)})


class EventReport(RaceView):
    @described(ReceiptSerializer, EventReportSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Ask the moderators to look at an event's name, its description or a team's name."""
        event, body = find_event(code), validated(EventReportSerializer, request.data)
        about = body["about"]
        text = team_called(event, body["team"]) if about == "team" else getattr(event, about)
        if not text and about == "team":
            raise Invalid.of_field("team", _("Say which team."))
        if not text:
            raise NotFound(_("This event has no description."))
        return Response({"repeated": report_event(event, text, self.user, body["reason"])})


class Place(NamedTuple):
    """A race or an event, as one reader sees it."""

    people: Collection[Person]
    chat: list[Json]
    pinned: int | None = None  # the id of an organiser's message, which everyone sees


See = Callable[[str, int], Place]


def race_as_seen(code: str, user_id: int) -> Place:
    state = current_race(code)
    shown = visibility.chat(state, visibility.reader(state, user_id))
    return Place(state.people, [*shown["earlier_chat"], *shown["chat"]])


def event_as_seen(code: str, user_id: int) -> Place:
    reading = EventReading(current_event(code))
    chat = reading.own_fields()(user_id)["chat"]
    return Place(reading.people.values(), chat, reading.event.pinned_id)


class MessageReport(RaceView):
    @described(ReceiptSerializer, ReasonSerializer)
    def post(self, request: Request, code: str, message_id: int, see: See) -> Response:
        """Ask the moderators to look at a message that you can read in this chat."""
        place, body = see(code, self.user.pk), validated(ReasonSerializer, request.data)
        readable = {place.pinned, *(one["id"] for one in place.chat)}
        shown = message_id if message_id in readable else None
        return Response({"repeated": report_message(shown, self.user, **body)})


class NameReport(RaceView):
    @described(ReceiptSerializer, NameReportSerializer)
    def post(self, request: Request, code: str, see: See) -> Response:
        """Ask the moderators to look at the name that someone has here, or in this chat."""
        place, body = see(code, self.user.pk), validated(NameReportSerializer, request.data)
        said = [message["id"] for message in place.chat if message["player"] == body["player"]]
        named = (person for person in place.people if person.player == body["player"])
        if (person := next(named, None) or Remark.objects.filter(pk__in=said).last()) is None:
            raise NotFound(_("That player is no longer here."))
        if isinstance(person, Seat):
            person = person.original
        if person.user is None:
            is_former = person.player.startswith("former~")
            raise NotAllowed(_("That account has been deleted.") if is_former else ONLY_PEOPLE)
        repeated = report_name(person.user, person.name, self.user, body["reason"])
        return Response({"repeated": repeated})
