from django.db import models

from accounts.models import User


class Voiding(models.Model):
    """A moderator's order to void many of a player's games. A job works through its `games`."""

    moderator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(help_text="For the history of each game.")
    is_done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Voiding {self.pk}"
