"""Bots get their scripts at the countdown, and their seats again in a rematch."""

from collections.abc import Set

from accounts.models import User
from emperor_site.common.refusals import Invalid
from games.models import Race, Script
from games.races.hooks import RaceHooks
from games.solver import Level

from .actions import seat_bot


class Hooks(RaceHooks):
    page_context = {"levels": list(Level)}

    def check_change(self, race: Race, host: User, changed: Set[str]) -> None:
        if race.together and race.seating.bots().exists():
            raise Invalid.of_fields({"together": ["Bots do not share a board. Remove them first."]})

    def on_countdown(self, race: Race) -> None:
        """An empty script is what `jobs` looks for."""
        Script.objects.bulk_create(Script(seat=seat) for seat in race.seating.bots())

    def on_rematch(self, race: Race, following: Race) -> None:
        for bot in race.seating.bots()[: race.seats - 1]:
            seat_bot(following, bot.level)
