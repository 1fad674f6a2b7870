from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from accounts.clients import Client
from games.engine.pace import FEWEST_DECISIONS
from games.models import Game, PendingAssessment, Race, Seat
from games.races.signals import race_accessed, race_finished

from .accesses import note_accesses


@receiver(race_finished)
def ask_for_assessments(race: Race, people: Sequence[Seat], **kwargs: Any) -> None:
    """A job picks those that affect others and reads their logs, so the race's lock is brief."""
    games = [seat.game for seat in people if seat.game]
    if race.ghosts_id:  # a solo game comes to matter when someone else races its ghost
        games += Game.objects.filter(seats__ghosts__race=race, assessment=None)
    played = sorted({game.pk for game in games if game.seq >= FEWEST_DECISIONS})
    PendingAssessment.objects.bulk_create(
        (PendingAssessment(pk=game_id) for game_id in played), ignore_conflicts=True
    )


@receiver(race_accessed)
def record_accesses(code: str, clients: Sequence[Client], **kwargs: Any) -> None:
    note_accesses(code, clients)
