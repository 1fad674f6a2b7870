"""Only a race with an `idle_limit` has stragglers."""

from datetime import datetime

from rest_framework import serializers as s

from emperor_site.common.json_data import moment
from games.models import Race
from games.races.hooks import Field, RaceHooks

from .actions import has_idle_limit, stop_if_idle, stop_time


class Hooks(RaceHooks):
    standing_fields = {
        "stops_at": Field(
            s.DateTimeField(
                allow_null=True, help_text="When the player is stopped, if nobody moves."
            ),
            lambda seat, tally: (at := stop_time(seat, tally)) and moment(at),
        )
    }

    def keep_time(self, race: Race, now: datetime) -> datetime | None:
        return stop_if_idle(race, now) if has_idle_limit(race) else None
