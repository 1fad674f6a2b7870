from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import rated_race_finished

from .actions import rate_race


@receiver(rated_race_finished)
def rate(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    for programs in (False, True):
        rate_race(race, [seat for seat in people if seat.program == programs])
