from django.db import models

from .game import GameStatus
from .seat import Seat


class Script(models.Model):
    """The game that a bot or a ghost will play. Its moves enter the log as their times come."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    moves = models.JSONField(null=True, help_text="[ms, move] each. None while a bot is thinking.")
    ending = models.CharField(max_length=10, choices=GameStatus, default=GameStatus.RESIGNED)
    ending_ms = models.PositiveBigIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True, help_text="When a worker began to think it out.")

    def __str__(self) -> str:
        return f"Script of seat {self.pk}"
