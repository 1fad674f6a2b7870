from typing import Any

from django.db import models

from accounts.models import Kind, User

from .game import Game
from .person import Person
from .race import Race


class Seat(Person):
    race = models.ForeignKey(Race, models.CASCADE, related_name="seating", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    ready = models.BooleanField(default=False)
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="seats", help_text="None before the start."
    )
    seen_at = models.DateTimeField(null=True, help_text="When they were last known to be there.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["race", "user"], name="one_seat_a_person"),
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_key"),
        ]

    @classmethod
    def fields_for(cls, user: User) -> dict[str, Any]:
        return {**super().fields_for(user), "kind": user.kind}


class Latecomer(Person):
    """Someone who came too late for a race, and gets a seat in its rematch."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="queue", db_index=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="one_turn_a_person")]
