"""The API's request bodies, and the shapes of its responses, which only the schema uses.

Serializers check types, and the actions check values. `visibility` builds the responses.
"""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from emperor_site.common.api import Boolean, Choice, Integer, RefusalSerializer, Text
from games.engine.assists import DeadEnd
from games.models import GameStatus, Race, RaceStatus, SeatKind, StopReason
from games.models.chat import MAX_MESSAGE_LENGTH
from games.models.seat import PersonalBest
from games.models.settings import LONGEST_GRACE, USUAL_GRACE, between
from games.solver import Level

from .formats import FORMATS
from .visibility.races import WAITING


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "integer"}]})
class Seed(s.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        return data


def format_field() -> Choice:
    text = "Fills in the settings that are not given."
    return Choice(list(FORMATS), required=False, allow_null=True, help_text=text)


def grace_field(kind: type[Integer] = Integer) -> Integer:
    return kind(
        required=False,
        allow_null=True,
        validators=between(0, LONGEST_GRACE),
        help_text="Seconds left after the first win: 60 in a sprint, or else 180. Null: no cut.",
    )


@extend_schema_field(
    {
        "oneOf": [
            {"type": "integer", "minimum": 0, "maximum": LONGEST_GRACE},
            {"type": "string", "enum": ["usual"]},
        ]
    }
)
class GraceOrUsual(Integer):
    """A change leaves alone what it does not name, so the default needs a name."""

    default_error_messages = {"invalid": _('Must be a whole number, null or "usual".')}

    def run_validation(self, data: Any = s.empty) -> Any:
        is_usual = isinstance(data, str) and data.strip().lower() == "usual"
        return USUAL_GRACE if is_usual else super().run_validation(data)


class StrictSerializer(s.ModelSerializer[Any]):
    """Refuses unknown fields, and values of another JSON type."""

    serializer_choice_field = Choice
    serializer_field_mapping = {
        **s.ModelSerializer.serializer_field_mapping,
        models.BooleanField: Boolean,
        models.PositiveIntegerField: Integer,
        models.PositiveSmallIntegerField: Integer,
    }

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            raise s.ValidationError(_("Must be an object, in braces."))
        # A misspelt setting would otherwise give a race that its host did not ask for.
        if unknown := [name for name in data if name not in self.fields]:
            raise s.ValidationError(
                {name[:40]: [_("There is no such setting.")] for name in unknown[:5]}
            )
        return super().to_internal_value(data)


class SettingsSerializer(StrictSerializer):
    """The settings of a race. Each has a default."""

    format = format_field()
    grace = grace_field(GraceOrUsual)
    seed = Seed(required=False, allow_null=True, help_text="By default, a secret one.")

    class Meta:
        model = Race
        fields = [*Race.SETTINGS, "format", "seed"]


class NewRaceSerializer(SettingsSerializer):
    ghosts = Text(required=False, allow_null=True, help_text="The code of a finished race.")

    class Meta(SettingsSerializer.Meta):
        fields = [*SettingsSerializer.Meta.fields, "ghosts"]


class ReadySerializer(s.Serializer[Any]):
    ready = Boolean()


class PlayerSerializer(s.Serializer[Any]):
    player = Text()

    def validate_player(self, player: str) -> str:
        return player.lower()


class RemovalSerializer(PlayerSerializer):
    keep_out = Boolean(default=False, help_text="Of this race and its rematches, and their chat.")


class MutedSerializer(PlayerSerializer):
    muted = Boolean()


class TextSerializer(s.Serializer[Any]):
    text = Text(help_text=f"Up to {MAX_MESSAGE_LENGTH} characters.")


class QueuedSerializer(s.Serializer[Any]):
    queued = Boolean()


class LevelSerializer(s.Serializer[Any]):
    level = Choice(list(map(str, Level)))


class FilterSerializer(s.Serializer[Any]):
    status = Choice(RaceStatus.values, required=False)


class TurnSerializer(s.Serializer[Any]):
    """A move. Sending it again is safe."""

    seq = s.IntegerField(min_value=1, help_text="One more than the game's `seq`.")
    move = s.CharField(help_text="Such as `draw`, `w-t4`, `t3-f`, `undo` or `restart`.")


def _cards() -> s.ListField:
    return s.ListField(child=s.CharField(), help_text="From bottom to top, such as `TH`.")


def _moves(help_text: str) -> s.ListField:
    return s.ListField(child=s.CharField(), required=False, help_text=help_text)


class PersonSerializer(s.Serializer[Any]):
    player = s.CharField(help_text="A key, unique in the race.")
    name = s.CharField()
    colour = s.CharField(help_text="Such as `teal`. More may be added.")
    emblem = s.CharField(help_text="Such as `anchor`, or `bot` or `ghost`. More may be added.")
    mark = s.CharField(required=False, help_text="Such as `#27`, if another has the same name.")
    program = s.BooleanField(required=False, help_text="True for a program's account.")


class RatingChangeSerializer(s.Serializer[Any]):
    before = s.IntegerField()
    after = s.IntegerField()


class StandingSerializer(PersonSerializer):
    kind = s.ChoiceField(SeatKind.values)
    program = s.BooleanField(help_text="Whether a program played this seat, or this ghost's game.")
    level = s.CharField(allow_null=True, help_text="Of a bot, or of a bot's ghost.")
    bot_rating = s.IntegerField(allow_null=True, help_text="That level's rating on the ladder.")
    ready = s.BooleanField()
    place = s.IntegerField(allow_null=True)
    status = s.ChoiceField([WAITING, *GameStatus.values])
    seq = s.IntegerField()
    score = s.IntegerField()
    best = s.IntegerField()
    best_ms = s.IntegerField()
    foundations = s.ListField(child=s.IntegerField(), help_text="The heights of `f1` to `f8`.")
    stock = s.IntegerField(help_text="Cards left to draw.")
    hidden = s.IntegerField(help_text="Cards that lie face down in the columns.")
    restarts = s.IntegerField(help_text="How often the player has started over.")
    stuck = s.BooleanField(help_text="Whether the player is at a proven dead end.")
    hinted = s.BooleanField()
    stop_reason = s.ChoiceField(StopReason.values, allow_null=True, help_text="If it was stopped.")
    stops_at = s.DateTimeField(allow_null=True, help_text="When they are stopped, if nobody moves.")
    rating = RatingChangeSerializer(allow_null=True)
    records = s.ListField(
        child=s.ChoiceField([PersonalBest.BEST.value, PersonalBest.FASTEST.value]),
        help_text="The personal bests that a full game set.",
    )
    fastest_sprint = s.BooleanField(help_text="Whether it was their fastest yet to this line.")
    notable_best = s.BooleanField(help_text="Whether that best clearly beat an earlier one.")
    profile = s.CharField(allow_null=True, help_text="Their key today, if they are a member.")


class RungSerializer(PersonSerializer):
    kind = s.ChoiceField(SeatKind.values)
    level = s.CharField()
    rating = s.IntegerField()


class ClimberSerializer(s.Serializer[Any]):
    player = s.CharField()
    rating = s.IntegerField(help_text="After the finish, as this race left it.")
    before = s.IntegerField(allow_null=True, help_text="Null until the finish.")
    moved_up = s.BooleanField(help_text="They are about to start their first long sprint.")
    next_bot = RungSerializer(allow_null=True, help_text="The weakest that is rated higher.")


class StakesSerializer(s.Serializer[Any]):
    people = ClimberSerializer(many=True, help_text="None after a void or a cancel.")
    bots = RungSerializer(many=True, help_text="In the lobby, those that would join now.")


class RaceSerializer(s.ModelSerializer[Race]):
    url = s.URLField()
    format = s.ChoiceField(list(FORMATS), allow_null=True, help_text="Null at another finish line.")
    host = s.CharField(allow_null=True)
    owner = s.CharField(allow_null=True, help_text="Has the host's powers at all times.")
    seed = s.CharField(allow_null=True, help_text="Null until the race is finished.")
    seed_chosen_by = PersonSerializer(allow_null=True)
    stopped_by = s.CharField(allow_null=True, help_text="Who stopped a shared board.")
    commitment = s.CharField(allow_null=True, help_text="Null until a winnable deal is found.")
    deal_grade = s.CharField(allow_null=True)
    standings = StandingSerializer(many=True)
    kept_out = PersonSerializer(many=True)
    applicants = PersonSerializer(many=True, help_text="Who waits for the host to let them in.")
    muted = PersonSerializer(many=True, help_text="Whom the host has silenced.")
    queue = PersonSerializer(many=True, help_text="Who waits for a seat in the next race.")
    awaited = PersonSerializer(many=True, help_text="The last race's players who have not come.")
    ghosts = s.CharField(allow_null=True, help_text="Null until the race is finished.")
    rematch = s.CharField(allow_null=True, help_text="The code of the next race.")
    daily = s.DateField(allow_null=True, help_text="The day whose daily deal this is.")
    quick = s.BooleanField()
    event = s.CharField(allow_null=True, help_text="The code of the event whose round it is.")
    round = s.IntegerField(allow_null=True, help_text="Its number in that event's evening.")
    heats = s.IntegerField(allow_null=True, help_text="How many races that round has.")
    is_final = s.BooleanField(help_text="Whether that round is the evening's final.")
    grace = s.IntegerField(allow_null=True, help_text="Seconds left after the first win.")
    grace_chosen = s.BooleanField(help_text="If not, `grace` is the usual one for `target`.")
    gathers_until = s.DateTimeField(allow_null=True, help_text="When a quick race's lobby closes.")
    ladder = StakesSerializer(allow_null=True, help_text="Of a quick race, but not in a list.")
    head_start = s.IntegerField(allow_null=True, help_text="In practice, the moves made for you.")
    aided = s.BooleanField(help_text="Whether its settings keep all games from setting records.")

    class Meta:
        model = Race
        fields = [
            *("code", "url", "host", "status", "format", *Race.SETTINGS),
            *("seed", "seed_chosen", "commitment", "starts_at", "ends_at", "standings"),
            *("deal_grade", "deals_tried", "owner", "kept_out", "seed_chosen_by", "stopped_by"),
            *("approval", "applicants", "muted", "queue", "awaited", "ghosts", "rematch"),
            *("daily", "quick", "event", "round", "gathers_until", "ladder", "head_start"),
            *("heats", "is_final", "grace_chosen"),
            *("resumed_at", "lost_ms", "waits_for_players", "aided", "open_to"),
        ]
        extra_kwargs = {name: {"required": True} for name in fields}


class RaceListSerializer(s.Serializer[Any]):
    results = RaceSerializer(many=True)
    next = s.URLField(allow_null=True)


class RemarkSerializer(PersonSerializer):
    id = s.IntegerField()
    text = s.CharField()
    at = s.DateTimeField()
    aside = s.BooleanField(help_text="Those who are still playing do not get it.")


class ChatSerializer(s.Serializer[Any]):
    chat = RemarkSerializer(many=True)
    earlier_chat = RemarkSerializer(many=True, help_text="Of the races before it in its chain.")
    chat_closed = s.BooleanField(help_text="Whether its chat is only for others than you.")


class SeriesRaceSerializer(s.Serializer[Any]):
    code = s.CharField(allow_null=True)
    status = s.ChoiceField(RaceStatus.values)


class SeriesStandingSerializer(PersonSerializer):
    kind = s.ChoiceField(SeatKind.values)
    program = s.BooleanField()
    place = s.IntegerField()
    points = s.IntegerField()
    by_race = s.ListField(child=s.IntegerField(allow_null=True))


class SeriesSerializer(s.Serializer[Any]):
    races = SeriesRaceSerializer(many=True)
    standings = SeriesStandingSerializer(many=True)


class ColumnSerializer(s.Serializer[Any]):
    hidden = s.IntegerField(help_text="How many cards lie face down.")
    cards = _cards()


class BoardSerializer(s.Serializer[Any]):
    columns = ColumnSerializer(many=True)
    foundations = s.ListField(child=s.IntegerField(), help_text="The heights of `f1` to `f8`.")
    waste = _cards()
    stock = s.IntegerField()


class OffersSerializer(s.Serializer[Any]):
    """Lines of ordinary moves, to send in order. Each is present only when it applies."""

    shifts = s.DictField(
        child=s.ListField(child=s.CharField()),
        required=False,
        help_text="For a run such as `t3-t7x4`, the moves that shift it through empty columns.",
    )
    undo = _moves("After a shift, the undos that take it back. None, if only a part could be.")
    autoplay = _moves("Safe foundation moves.")
    finish = _moves("Foundation moves that win.")
    dead_end = s.ChoiceField(list(map(str, DeadEnd)), required=False)


class LastMoveSerializer(s.Serializer[Any]):
    move = s.CharField()
    player = s.CharField()


class GameSerializer(s.Serializer[Any]):
    seq = s.IntegerField(help_text="How many moves have been made.")
    status = s.ChoiceField(GameStatus.values)
    legal = s.ListField(child=s.CharField(), help_text="Every move that is allowed now.")
    board = BoardSerializer()
    offers = OffersSerializer()
    last = LastMoveSerializer(required=False, help_text="On a shared board.")


class MoveRefusalSerializer(RefusalSerializer):
    game = GameSerializer(required=False, allow_null=True, help_text="With `out_of_step`.")


class RecordedGameSerializer(s.Serializer[Any]):
    player = s.CharField()
    name = s.CharField()
    status = s.ChoiceField(GameStatus.values)
    best = s.IntegerField()
    moves = s.ListField(child=s.ListField(), help_text="Each is `[race clock in ms, move]`.")


class RecordSerializer(s.Serializer[Any]):
    format = s.CharField()
    variant = s.CharField()
    worry_back = s.BooleanField()
    undo = s.CharField()
    target = s.IntegerField(required=False, help_text="Only in `emperor-record/2`.")
    restarts = s.BooleanField(required=False, help_text="Only in `emperor-record/2`.")
    seed = s.CharField(allow_null=True, help_text="Null while the race is sealed.")
    commitment = s.CharField()
    games = RecordedGameSerializer(many=True)


class StepSerializer(s.Serializer[Any]):
    ms = s.IntegerField()
    move = s.CharField()
    changes = s.DictField(help_text="The parts of the board that changed. `columns` is by index.")


class ReplaySerializer(s.Serializer[Any]):
    board = BoardSerializer(help_text="As dealt.")
    games = s.DictField(child=StepSerializer(many=True), help_text="By player.")
