"""A race says whether it is practice from a position."""

from rest_framework import serializers as s

from games.races.hooks import Field, RaceHooks


class Hooks(RaceHooks):
    race_fields = {
        "head_start": Field(
            s.IntegerField(allow_null=True, help_text="In practice, the moves made for you."),
            lambda summary: summary.race.head_start,
        )
    }
