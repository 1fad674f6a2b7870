from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import rated_race_finished

from .actions import rate_race


@receiver(rated_race_finished)
def rate(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    rate_race(race, people)
