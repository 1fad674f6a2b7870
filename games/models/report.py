from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .game import Game

MAX_REASON_LENGTH = 500


class Report(models.Model):
    """A reason for a moderator to look at a game. By itself it does nothing to anyone."""

    class Source(models.TextChoices):
        PLAYER = "player", _("Reported by a player")
        PACE = "pace", _("Flagged for its pace")

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    source = models.CharField(max_length=6, choices=Source)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, db_index=True)
    upheld = models.BooleanField(db_default=False, help_text="It was closed by voiding the game.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "reporter", "reason"],
                condition=models.Q(closed_at=None),
                name="no_open_report_twice",
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"
