"""The bodies of the event API's requests, and for the schema its responses."""

from datetime import datetime
from typing import Any

from rest_framework import serializers as s

from emperor_site.common.api import Text
from games.models import Event, EventStatus, Race, RaceStatus
from games.races.serializers import (
    PersonSerializer,
    RemarkSerializer,
    StrictSerializer,
    format_field,
)

from .settings import RACE_SETTINGS


class StartField(s.DateTimeField):
    """A time without a zone stays naive, and is later read in the event's zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(value) if value.tzinfo else value


class RoundSettingsSerializer(StrictSerializer):
    """The settings of each round. Each has the default that it has for a race."""

    format = format_field()

    class Meta:
        model = Race
        fields = [*RACE_SETTINGS, "format"]


class EventSettingsSerializer(StrictSerializer):
    name = Text()
    starts_at = StartField(required=False, allow_null=True, help_text="Null: when the owner says.")
    timezone = Text(required=False, help_text="An IANA zone, whose hour a weekly event keeps.")
    race_settings = RoundSettingsSerializer(required=False)

    class Meta:
        model = Event
        fields = Event.SETTINGS


class EventChangesSerializer(EventSettingsSerializer):
    name = Text(required=False)


class EntrantSerializer(PersonSerializer):
    there = s.BooleanField(help_text="Whether a round that began now would seat them.")
    playing = s.BooleanField(help_text="Whether they have a game to play in the running round.")


class PointsSerializer(PersonSerializer):
    program = s.BooleanField()
    place = s.IntegerField()
    points = s.IntegerField()


class EveningRowSerializer(PointsSerializer):
    by_round = s.ListField(child=s.IntegerField(allow_null=True))


class SeasonRowSerializer(PointsSerializer):
    evenings = s.IntegerField(help_text="In how many they have played.")


class EveningSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    began_at = s.DateTimeField()
    players = s.IntegerField()
    leaders = PersonSerializer(many=True, help_text="Who is in first place.")


class EveningTableSerializer(EveningSerializer):
    races = s.ListField(child=s.CharField(), help_text="The codes of its rounds.")
    standings = EveningRowSerializer(many=True)


class EventSerializer(s.ModelSerializer[Event]):
    url = s.URLField()
    owner = s.CharField(allow_null=True)
    status = s.ChoiceField(EventStatus.values)
    race_settings = RoundSettingsSerializer()
    race = s.CharField(allow_null=True, help_text="The code of the running or latest round.")
    race_status = s.ChoiceField(RaceStatus.values, allow_null=True)
    next_round_at = s.DateTimeField(allow_null=True)
    waits_until = s.DateTimeField(allow_null=True, help_text="While a round waits for anybody.")
    entrants = EntrantSerializer(many=True)
    kept_out = PersonSerializer(many=True)
    waiting = PersonSerializer(many=True, help_text="Who has joined, and waits to be let in.")
    needs_approval = s.BooleanField(help_text="Whether newcomers wait for the owner.")
    standings = EveningRowSerializer(many=True, help_text="Of the running or latest evening.")
    season = SeasonRowSerializer(many=True)
    evenings = EveningSerializer(many=True)

    class Meta:
        model = Event
        fields = [
            *("code", "url", "owner", "status", *Event.SETTINGS, "round", "race", "race_status"),
            *("next_round_at", "waits_until", "entrants", "kept_out", "standings", "season"),
            *("evenings", "waiting", "needs_approval"),
        ]
        extra_kwargs = {name: {"required": True} for name in fields}


class EventSummarySerializer(s.ModelSerializer[Event]):
    url = s.URLField()
    owner = s.CharField(allow_null=True)
    status = s.ChoiceField(EventStatus.values)
    race_settings = RoundSettingsSerializer()

    class Meta:
        model = Event
        fields = ["code", "url", "owner", "status", *Event.SETTINGS, "round", "waits_until"]
        extra_kwargs = {name: {"required": True} for name in fields}


class EventListSerializer(s.Serializer[Any]):
    results = EventSummarySerializer(many=True)
    next = s.URLField(allow_null=True)


class EventChatSerializer(s.Serializer[Any]):
    chat = RemarkSerializer(many=True)
