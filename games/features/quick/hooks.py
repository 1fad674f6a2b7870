"""Bots fill the field of a quick race."""

from rest_framework import serializers as s

from emperor_site.common.json_data import moment
from games.models import Race
from games.races.bots.actions import seat_bot
from games.races.bots.pace import NOVICE
from games.races.hooks import Field, RaceHooks
from games.solver import Level

# With one person, the field is that person and these. The last is left out first.
BOTS = [NOVICE, Level.EASY]


class Hooks(RaceHooks):
    race_fields = {
        "quick": Field(s.BooleanField(), lambda summary: summary.race.starts_itself),
        "gathers_until": Field(
            s.DateTimeField(allow_null=True, help_text="When a quick race's lobby closes at last."),
            lambda summary: (at := summary.race.gathers_until) and moment(at),
        ),
    }

    def before_countdown(self, race: Race) -> None:
        if race.starts_itself:
            for level in BOTS[: max(0, len(BOTS) + 1 - race.seating.count())]:
                seat_bot(race, level)
