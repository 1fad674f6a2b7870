from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import race_finished

from .bests import record_personal_bests


@receiver(race_finished)
def record_bests(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    record_personal_bests(race, people)
