from django.db import models
from django.utils import timezone

from accounts.models import User

from .race import Race


class NoticeKind(models.TextChoices):
    INVITATION = "invitation"
    CHALLENGE = "challenge"
    GHOST_RACED = "ghost_raced"


class Outcome(models.TextChoices):
    """For whoever raced a ghost."""

    AHEAD = "ahead"
    TIED = "tied"
    BEHIND = "behind"


class Notice(models.Model):
    """A line of someone's inbox."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=12, choices=NoticeKind)
    race = models.ForeignKey(Race, models.CASCADE, related_name="+", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, related_name="notices_sent")
    outcome = models.CharField(max_length=6, choices=Outcome, blank=True)
    is_seen = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "user", "kind", "sender"], name="told_once")
        ]

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class Block(models.Model):
    """`user` hears nothing from `blocked`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"Block {self.pk}"
