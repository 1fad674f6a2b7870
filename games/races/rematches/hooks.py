"""A rematch is for the players of the last race first. They are its regulars."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Max
from rest_framework import serializers as s

from accounts.models import User
from emperor_site.common.refusals import RaceStarted
from games.models import Race, RaceStatus, Seat
from games.models.race import chain_of
from games.models.seat import PEOPLE
from games.races.hooks import Field, RaceHooks
from games.races.lobby import is_full, join_race
from games.races.serializers import people_field
from games.races.state import Summary

from .actions import regulars_of, rematch, set_queued


class Hooks(RaceHooks):
    race_fields = {
        "rematch": Field(
            s.CharField(allow_null=True, help_text="The code of the next race."),
            lambda summary: summary.race.rematch_id,
        ),
        "queue": people_field("queue", "Who waits for a seat in the next race."),
        "awaited": people_field("awaited", "The last race's players who have not come."),
    }

    def enter(self, race: Race, user: User, form: Mapping[str, Any]) -> Race:
        """A seat in the race or its rematch, or else a place in the queue for the next one."""
        if race.status == RaceStatus.CANCELLED or ("rematch" in form and race.is_over):
            return rematch(race.code, user)
        try:
            return join_race(race.code, user)
        except RaceStarted:
            return set_queued(race.code, user, queued=True)

    def before_joining(self, race: Race, user: User) -> None:
        """A regular takes the seat of a newcomer, or else of a bot, and takes over as host."""
        regulars = regulars_of(race) if race.is_rematch else set()
        if user.pk not in regulars:
            return
        newcomers = [one for one in race.seating.exclude(user=None) if one.user_id not in regulars]
        yielding = newcomers or list(race.seating.bots())
        if yielding and is_full(race):
            yielding[-1].delete()
        if race.host_id in (seat.user_id for seat in newcomers):
            race.host = user

    def reason_to_wait(self, race: Race) -> str:
        if race.awaited.exists() and not race.seating.filter(user__in=regulars_of(race)).exists():
            return (
                "This rematch waits for someone from the last race. "
                "To play now, make a race of your own from the front page."
            )
        return ""

    def load(self, summary: Summary) -> dict[str, Any]:
        return {"of_other_races": _players_of_other_races(summary.race)}


def _players_of_other_races(race: Race) -> list[Seat]:
    """Each once, under their latest key and name."""
    if not (race.is_rematch or race.rematch_id):
        return []
    others = chain_of(race).exclude(pk=race.pk).filter(status=RaceStatus.FINISHED)
    seats = Seat.objects.filter(race__in=others, kind__in=PEOPLE)
    rows = seats.values("user_id", "player", "name").alias(latest=Max("id")).order_by("latest")
    return list({row["user_id"] or row["player"]: Seat(**row) for row in rows}.values())
