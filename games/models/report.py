from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .chat import Remark
from .event import MAX_DESCRIPTION_LENGTH, Event
from .game import Game
from .race import Race

MAX_REASON_LENGTH = 500


class Report(models.Model):
    """A reason for a moderator to look at something. By itself it does nothing to anyone."""

    class Kind(models.TextChoices):
        GAME = "game", _("Game")
        MESSAGE = "message", _("Chat message")
        NAME = "name", _("Name")
        EVENT = "event", _("Event's words")

    class Source(models.TextChoices):
        PLAYER = "player", _("Reported by a player")
        PACE = "pace", _("Flagged for its pace")
        FORESIGHT = "foresight", _("Flagged for foresight")
        PEEKING = "peeking", _("Flagged for a way to peek")

    kind = models.CharField(max_length=8, choices=Kind, default=Kind.GAME, db_default=Kind.GAME)
    source = models.CharField(max_length=10, choices=Source)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_made")
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    figures = models.JSONField(default=dict, db_default={}, help_text="A flag's reason.")
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, db_index=True)
    upheld = models.BooleanField(db_default=False, help_text="It was closed by acting on it.")

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reports")

    # Of a chat message, a player's name, or an event's name, description or team:
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports_against")
    text = models.CharField(
        max_length=MAX_DESCRIPTION_LENGTH, db_default="", help_text="As it was."
    )
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    # Of a chat message, which the report outlives:
    message = models.ForeignKey(Remark, models.SET_NULL, null=True, related_name="reports")
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    aside = models.BooleanField(db_default=False)
    said_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "reporter", "reason"],
                condition=models.Q(closed_at=None),
                name="no_open_report_twice",
            ),
            models.CheckConstraint(
                condition=models.Q(kind="game", game__isnull=False)
                | models.Q(kind__in=["message", "name", "event"], game=None),
                name="only_a_report_of_a_game_has_one",
            ),
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def of_the_same(self) -> models.QuerySet["Report"]:
        """All reports of its game, message or name, itself included."""
        subject = ("kind", "game_id", "author_id", "event_id", "text", "said_at")
        return Report.objects.filter(**{name: getattr(self, name) for name in subject})
