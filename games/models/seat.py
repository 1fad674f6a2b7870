from django.conf import settings
from django.db import models

from accounts import names
from accounts.models import Kind

from .game import Game
from .race import Race


class Seat(models.Model):
    """A person in a race. It keeps their key and name, so a result outlives their account."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seating", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    player = models.CharField(max_length=3 * names.MAX_LENGTH)
    name = models.CharField(max_length=names.MAX_LENGTH)
    kind = models.CharField(max_length=8, choices=Kind)
    ready = models.BooleanField(default=False)
    game = models.ForeignKey(
        Game, models.CASCADE, null=True, related_name="seats", help_text="None before the start."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["race", "user"], name="one_seat_a_person"),
            models.UniqueConstraint(fields=["race", "player"], name="one_seat_a_key"),
        ]

    def __str__(self) -> str:
        return self.name
