from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.models import Race, Seat
from games.races.signals import race_finished

from .actions import tell_of_ghost_race


@receiver(race_finished)
def tell_the_ghosts_players(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    if race.ghosts:
        tell_of_ghost_race(race, race.ghosts, people)
