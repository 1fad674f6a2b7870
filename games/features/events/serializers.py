"""The bodies of the event API's requests, and for the schema its responses."""

from datetime import datetime
from typing import Any

from rest_framework import serializers as s

from emperor_site.common.api import Boolean, Integer, Text
from games.models import Event, EventStatus, GameStatus, Race, RaceStatus
from games.races.serializers import (
    PersonSerializer,
    PlayerSerializer,
    RemarkSerializer,
    RemovalSerializer,
    StrictSerializer,
    format_field,
    grace_field,
)

from .settings import MOST_ORGANISERS, RACE_SETTINGS
from .teams import MOST_TEAMS


class StartField(s.DateTimeField):
    """A time without a zone stays naive, and is later read in the event's zone."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(value) if value.tzinfo else value


class RoundSettingsSerializer(StrictSerializer):
    """The settings of each round. Each has the default that it has for a race."""

    format = format_field()
    grace = grace_field()

    class Meta:
        model = Race
        fields = [*RACE_SETTINGS, "format"]


class EventSettingsSerializer(StrictSerializer):
    name = Text()
    starts_at = StartField(required=False, allow_null=True, help_text="Null: when the owner says.")
    timezone = Text(required=False, help_text="An IANA zone, whose hour a weekly event keeps.")
    description = Text(required=False, allow_blank=True, help_text="Plain text.")
    teams = s.ListField(child=Text(), required=False, max_length=MOST_TEAMS)
    organisers = s.ListField(
        child=Text(), required=False, max_length=MOST_ORGANISERS, help_text="Members' usernames."
    )
    race_settings = RoundSettingsSerializer(required=False)

    class Meta:
        model = Event
        fields = [*Event.SETTINGS, "organisers"]


class EventChangesSerializer(EventSettingsSerializer):
    name = Text(required=False)


class ListsSerializer(s.Serializer[Any]):
    lists = s.ChoiceField(
        ["whole", "short"], default="whole", help_text="Short: only the rows that concern you."
    )


class EntrySerializer(s.Serializer[Any]):
    team = Text(required=False, allow_blank=True, allow_null=True)


class TeamChangeSerializer(PlayerSerializer):
    team = Text(allow_blank=True, allow_null=True)


class AdmissionSerializer(PlayerSerializer):
    if_waiting = Boolean(required=False, help_text="Refuse, unless they still wait to be let in.")


class EntrantRemovalSerializer(RemovalSerializer, AdmissionSerializer):
    pass


class RoundSerializer(s.Serializer[Any]):
    round = Integer(source="number", required=False, help_text="Refuse if it is another round.")


class HoldSerializer(RoundSerializer):
    held = Boolean(default=True)


class MessageSerializer(s.Serializer[Any]):
    text = Text(allow_null=True, help_text="Null takes the last one down.")


class EveningDateSerializer(s.Serializer[Any]):
    date = s.DateField(help_text="The evening's usual day, in the event's zone.")


class EveningMoveSerializer(EveningDateSerializer):
    starts_at = StartField(help_text="A time without a zone is in the event's.")


class ChangedEveningSerializer(EveningDateSerializer):
    planned_at = s.DateTimeField(help_text="Its usual start.")
    starts_at = s.DateTimeField(allow_null=True, help_text="Null: it is skipped.")


class TeamMemberSerializer(PersonSerializer):
    team = s.CharField(allow_null=True)


class EntrantSerializer(TeamMemberSerializer):
    race = s.CharField(allow_null=True, help_text="Their own in the running or latest round.")
    there = s.BooleanField(help_text="Whether a round that began now would seat them.")
    playing = s.BooleanField(help_text="Whether they have a game to play in the running round.")


class PointsSerializer(PersonSerializer):
    program = s.BooleanField()
    place = s.IntegerField()
    points = s.IntegerField()


class EveningRowSerializer(PointsSerializer):
    team = s.CharField(allow_null=True)
    by_round = s.ListField(child=s.IntegerField(allow_null=True), help_text="Without the final.")
    finalist = s.BooleanField(help_text="Whether the final seated them, or would if it began now.")
    final_place = s.IntegerField(allow_null=True)


class TeamPointsSerializer(s.Serializer[Any]):
    name = s.CharField()
    place = s.IntegerField()
    points = s.IntegerField()
    by_round = s.ListField(child=s.IntegerField(allow_null=True))


class TeamRowSerializer(TeamPointsSerializer):
    members = s.IntegerField(help_text="How many entrants it has now.")


class FieldRowSerializer(TeamMemberSerializer):
    place = s.IntegerField()
    best = s.IntegerField()
    best_ms = s.IntegerField()
    status = s.ChoiceField(["waiting", *GameStatus.values])


class FieldSerializer(s.Serializer[Any]):
    """The heats of a round, as one race."""

    size = s.IntegerField()
    playing = s.IntegerField()
    target = s.IntegerField()
    starts_at = s.DateTimeField(allow_null=True, help_text="Null while its deal is sought.")
    ends_at = s.DateTimeField(allow_null=True)
    spread = s.ListField(child=s.IntegerField(), help_text="How many have each best, from 0 up.")
    teams = TeamPointsSerializer(many=True, help_text="In this round, as it stands.")
    standings = FieldRowSerializer(many=True)


class RoundRowSerializer(FieldRowSerializer):
    points = s.IntegerField()
    race = s.CharField(help_text="The code of the race that has their game.")


class RoundResultsSerializer(s.Serializer[Any]):
    standings = RoundRowSerializer(many=True)


class CountsSerializer(s.Serializer[Any]):
    """The lengths of an event's lists when they are whole, and how many are there and playing."""

    entrants = s.IntegerField()
    there = s.IntegerField()
    playing = s.IntegerField()
    waiting = s.IntegerField()
    kept_out = s.IntegerField()
    standings = s.IntegerField()
    season = s.IntegerField()


class TextPartSerializer(s.Serializer[Any]):
    text = s.CharField()
    href = s.CharField(allow_null=True, help_text="An http or https address.")


class PinnedSerializer(s.Serializer[Any]):
    id = s.IntegerField(help_text="Of its copy in the chat.")
    text = s.CharField()


class SeasonRowSerializer(PointsSerializer):
    evenings = s.IntegerField(help_text="In how many they have played.")


class EveningSerializer(s.Serializer[Any]):
    number = s.IntegerField()
    began_at = s.DateTimeField()
    players = s.IntegerField()
    leaders = PersonSerializer(many=True, help_text="Who is in first place.")


class EveningTableSerializer(EveningSerializer):
    races = s.ListField(child=s.CharField(), help_text="The codes of its rounds' races.")
    rounds = s.ListField(child=s.CharField(), help_text="Of those, the first of each round.")
    standings = EveningRowSerializer(many=True)
    team_standings = TeamRowSerializer(many=True)


class EventSummarySerializer(s.ModelSerializer[Event]):
    url = s.URLField()
    owner = s.CharField(allow_null=True)
    status = s.ChoiceField(EventStatus.values)
    race_settings = RoundSettingsSerializer()
    teams = s.ListField(child=s.CharField())
    organisers = s.ListField(child=s.CharField(), help_text="Besides the owner.")

    class Meta:
        model = Event
        fields = [
            *("code", "url", "owner", "status", *Event.SETTINGS, "round", "waits_until"),
            *("organisers", "short_code"),
        ]
        extra_kwargs = {name: {"required": True} for name in fields}


class EventSerializer(EventSummarySerializer):
    race = s.CharField(allow_null=True, help_text="The first of `races`.")
    races = s.ListField(child=s.CharField(), help_text="The codes of the running or latest round.")
    is_final = s.BooleanField(help_text="Whether that round is the final.")
    final_is_next = s.BooleanField()
    is_full = s.BooleanField(help_text="Whether it has as many entrants as an event can.")
    description_parts = TextPartSerializer(many=True, help_text="Its text, split at its links.")
    message = PinnedSerializer(allow_null=True, help_text="An organiser's, for everyone.")
    counts = CountsSerializer()
    team_standings = TeamRowSerializer(many=True, help_text="Of the running or latest evening.")
    race_status = s.ChoiceField(RaceStatus.values, allow_null=True)
    round_ends_at = s.DateTimeField(allow_null=True, help_text="While a timed round is running.")
    next_round_at = s.DateTimeField(allow_null=True)
    waits_until = s.DateTimeField(allow_null=True, help_text="While a round waits for anybody.")
    entrants = EntrantSerializer(many=True)
    kept_out = PersonSerializer(many=True)
    waiting = TeamMemberSerializer(many=True, help_text="Who has joined, and waits to be let in.")
    needs_approval = s.BooleanField(help_text="Whether newcomers wait for an organiser.")
    standings = EveningRowSerializer(many=True, help_text="Of the running or latest evening.")
    season = SeasonRowSerializer(many=True)
    evenings = EveningSerializer(many=True)
    changed_evenings = ChangedEveningSerializer(many=True, help_text="Those still to come.")

    class Meta:
        model = Event
        fields = [
            *("code", "url", "owner", "status", *Event.SETTINGS, "round", "race", "race_status"),
            "round_ends_at",
            *("next_round_at", "waits_until", "entrants", "kept_out", "standings", "season"),
            *("evenings", "waiting", "needs_approval", "organisers", "short_code", "races"),
            *("is_final", "final_is_next", "held", "message", "counts", "team_standings"),
            "description_parts",
            "is_full",
            "changed_evenings",
        ]
        extra_kwargs = {name: {"required": True} for name in fields}


class EventListSerializer(s.Serializer[Any]):
    results = EventSummarySerializer(many=True)
    next = s.URLField(allow_null=True)


class EventChatSerializer(s.Serializer[Any]):
    chat = RemarkSerializer(many=True)
