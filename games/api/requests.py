"""What the routes take. These check types; the rules about values are the actions'."""

from typing import Any

from django.db import models
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from emperor_site.common.fields import Boolean, Choice, Integer, Text
from games.engine import VARIANTS
from games.models import Race, RaceStatus
from games.models.chat import MAX_REMARK_LENGTH
from games.solver import Level


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "integer"}]})
class Seed(serializers.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        return data


class SettingsSerializer(serializers.ModelSerializer[Race]):
    """The settings of a race. Each has a default."""

    serializer_choice_field = Choice
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.BooleanField: Boolean,
        models.PositiveIntegerField: Integer,
        models.PositiveSmallIntegerField: Integer,
    }
    seed = Seed(required=False, allow_null=True, help_text="By default, a secret one.")

    class Meta:
        model = Race
        fields = [*Race.SETTINGS, "seed"]

    def to_internal_value(self, data: Any) -> Any:
        # A misspelt setting would otherwise give a race that its host did not ask for.
        if unknown := [name for name in data if name not in self.fields]:
            raise serializers.ValidationError(
                {name[:40]: ["There is no such setting."] for name in unknown[:5]}
            )
        return super().to_internal_value(data)


class NewRaceSerializer(SettingsSerializer):
    ghosts = Text(required=False, allow_null=True, help_text="The code of a finished race.")

    class Meta(SettingsSerializer.Meta):
        fields = [*SettingsSerializer.Meta.fields, "ghosts"]


class LevelSerializer(serializers.Serializer[Any]):
    level = Choice(list(map(str, Level)))


class VariantSerializer(serializers.Serializer[Any]):
    variant = Choice(list(VARIANTS), default="emperor")


class ReadySerializer(serializers.Serializer[Any]):
    ready = Boolean()


class QueuedSerializer(serializers.Serializer[Any]):
    queued = Boolean()


class PlayerSerializer(serializers.Serializer[Any]):
    player = Text()

    def validate_player(self, player: str) -> str:
        return player.lower()


class RemovalSerializer(PlayerSerializer):
    keep_out = Boolean(default=False, help_text="Of this race and its rematches, and their chat.")


class ReportSerializer(PlayerSerializer):
    reason = Text()


class MutedSerializer(PlayerSerializer):
    muted = Boolean()


class TextSerializer(serializers.Serializer[Any]):
    text = Text(help_text=f"Up to {MAX_REMARK_LENGTH} characters.")


class FilterSerializer(serializers.Serializer[Any]):
    status = Choice(RaceStatus.values, required=False)


class TurnSerializer(serializers.Serializer[Any]):
    """A move. Sending it again is safe."""

    seq = serializers.IntegerField(min_value=1, help_text="One more than the game's `seq`.")
    move = serializers.CharField(help_text="Such as `draw`, `w-t4`, `t3-f` or `undo`.")
