from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import race_finished

from .bests import note_personal_bests


@receiver(race_finished)
def note_bests(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    if race.sets_records:
        note_personal_bests(race, [seat for seat in people if not seat.deal_known])
