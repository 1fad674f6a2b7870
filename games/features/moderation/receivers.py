from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.engine.pace import FEWEST_DECISIONS
from games.models import Race, Seat
from games.races.signals import race_finished


@receiver(race_finished)
def ask_for_pace_checks(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    """A job does them, since reading every log would hold the race's lock for too long."""
    games = [seat.game.pk for seat in people if seat.game and seat.game.seq >= FEWEST_DECISIONS]
    if not race.together:
        race.games.filter(pk__in=games).update(awaits_pace_check=True)
