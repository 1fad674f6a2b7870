from django.db import models
from django.utils import timezone

from accounts.models import User

from .event import Event
from .race import Race
from .voiding import Voiding

LADDER = "ladder"  # among the variants in a notice's `points`


class NoticeKind(models.TextChoices):
    INVITATION = "invitation"
    CHALLENGE = "challenge"
    GHOST_RACED = "ghost_raced"
    EVENT_STARTED = "event_started"
    EVENT_STARTED_EARLY = "event_started_early"
    EVENT_MOVED = "event_moved"
    EVENT_CANCELLED = "event_cancelled"
    EVENING_MOVED = "evening_moved"
    EVENING_SKIPPED = "evening_skipped"
    EVENING_PUT_BACK = "evening_put_back"
    ENTRANT_WAITING = "entrant_waiting"
    RIVAL_VOIDED = "rival_voided"
    NAME_RESET = "name_reset"


class Outcome(models.TextChoices):
    """How someone who raced a ghost did against it."""

    AHEAD = "ahead"
    TIED = "tied"
    BEHIND = "behind"


class Notice(models.Model):
    """A line of someone's inbox: from a sender about a race, from an event, or from moderators."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=24, choices=NoticeKind)
    race = models.ForeignKey(Race, models.CASCADE, null=True, related_name="+", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, null=True, related_name="notices_sent")
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=6, choices=Outcome, blank=True)
    is_seen = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    # Of a rival's voided results:
    voiding = models.ForeignKey(Voiding, models.CASCADE, null=True, related_name="+")
    results = models.PositiveIntegerField(default=0, db_default=0)
    points = models.JSONField(default=dict, help_text='Given back, by variant or as "ladder".')
    is_held = models.BooleanField(default=False, db_default=False, help_text="Still adding up.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "user", "kind", "sender"], name="told_once")
        ]
        indexes = [models.Index(fields=["id"], condition=models.Q(is_held=True), name="held")]

    def __str__(self) -> str:
        return f"Notice {self.pk}"


class Block(models.Model):
    """`user` gets no notices from `blocked`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="blocked_once")]

    def __str__(self) -> str:
        return f"Block {self.pk}"
