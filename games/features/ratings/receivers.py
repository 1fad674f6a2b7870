from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import race_finished

from .actions import rate_race


@receiver(race_finished)
def rate_if_rated(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    if race.rated:
        rate_race(race, people)
