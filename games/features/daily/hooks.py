"""All tries of a day share one deal, which is sealed to whoever has not finished theirs."""

from collections.abc import Iterable, Sequence
from typing import Any

from rest_framework import serializers as s

from accounts.models import User
from emperor_site.common.refusals import Sealed
from games.models import Daily, Deal, Race, Seat
from games.races.hooks import Field, RaceHooks
from games.races.state import Summary

from .queries import users_past_the_seal


class Hooks(RaceHooks):
    race_fields = {
        "daily": Field(
            s.DateField(allow_null=True, help_text="The day whose daily deal this is."),
            lambda summary: summary.race.daily and summary.race.daily.day.isoformat(),
        )
    }

    def complete_settings(self, host: User, settings: dict[str, Any]) -> None:
        if source := settings.get("ghosts"):  # they are as secret as their deal
            settings["daily"] = source.daily

    def shared_deal(self, race: Race) -> Deal | None:
        daily = Daily.objects.select_for_update().get(pk=race.daily_id) if race.daily_id else None
        return daily.deal if daily else None

    def check_seat(self, race: Race, user: User) -> None:
        if race.is_sealed and not race.is_daily_try and user.pk not in users_past_the_seal(race):
            raise Sealed

    def on_countdown(self, race: Race) -> None:
        """The first try brings the day's deal. One that runs past midnight keeps it sealed."""
        if race.is_daily_try:
            daily = Daily.objects.filter(pk=race.daily_id or 0)
            daily.filter(deal=None).update(deal=race.deal)
            daily.filter(sealed_until__lt=race.ends_at).update(sealed_until=race.ends_at)

    def on_finish(self, race: Race, people: Sequence[Seat]) -> None:
        """Any other try may have been the player's own look at the cards, even a later one."""
        others = Seat.objects.daily_tries().filter(race__daily=race.daily_id).exclude(race=race)
        if race.is_daily_try and others.filter(race__starts_at__lte=race.finished_at).exists():
            race.seating.update(deal_known=True)
            for seat in people:
                seat.deal_known = True

    def kept_by_guest(self, races: Iterable[Race], member: User) -> Iterable[Race]:
        """A member has one try at each daily deal, so a second one stays the guest's."""
        tried = set(member.seats.values_list("race__daily", flat=True))
        return [race for race in races if race.daily_id and race.daily_id in tried]

    def load(self, summary: Summary) -> dict[str, Any]:
        return {"initiated": users_past_the_seal(summary.race)}
