import re
import secrets
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from accounts.models import User
from games.engine import VARIANTS, Rules, Undo

from .deal import Deal

_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that can be read as another
_CODE = re.compile(f"[{_CODE_LETTERS}]{{10}}")


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    message = f"Must be from {least} to {most:,}."
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


class RaceStatus(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Watch(models.TextChoices):
    MASKED = "masked", "Boards, hiding cards that a player has not seen"
    OPEN = "open", "Boards in full"
    PROGRESS = "progress", "Standings only"


class Race(models.Model):
    # What a host chooses. The fields below are the one place for their defaults and limits.
    SETTINGS = (
        "variant",
        "worry_back",
        "undo",
        "seats",
        "time_limit",
        "countdown",
        "listed",
        "watch",
    )

    variant = models.CharField(
        max_length=16, choices={key: v.name for key, v in VARIANTS.items()}, default="emperor"
    )
    worry_back = models.BooleanField(
        default=False, help_text="Whether a card may come back from a foundation."
    )
    undo = models.CharField(
        max_length=8,
        choices={undo.value: undo.title() for undo in Undo},
        default=Undo.SAFE.value,
        help_text="Safe undo stops at a draw or a turned card. Free undo is for one seat.",
    )
    seats = models.PositiveSmallIntegerField(default=8, validators=_between(1, 64))
    time_limit = models.PositiveIntegerField(
        default=900,
        null=True,
        blank=True,
        validators=_between(1, 86_400),
        help_text="In seconds. A game for one may have none.",
    )
    countdown = models.PositiveSmallIntegerField(
        default=5, validators=_between(0, 60), help_text="In seconds."
    )
    listed = models.BooleanField(default=False, help_text="Whether the front page shows it.")
    watch = models.CharField(
        max_length=8, choices=Watch, default=Watch.MASKED, help_text="What spectators see."
    )

    code = models.CharField(max_length=10, unique=True, default=new_code)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="races")
    seed_chosen = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=RaceStatus, default=RaceStatus.LOBBY)
    version = models.PositiveIntegerField(
        default=0, help_text="Counts every change but moves and chat."
    )
    chat_version = models.PositiveIntegerField(default=0)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, to_field="code", null=True, related_name="+"
    )
    series = models.CharField(
        max_length=10, blank=True, db_index=True, help_text="For a rematch, the first race's code."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="When the clock must next look at it.")

    class Meta:
        indexes = [
            models.Index(fields=["status", "listed", "id"], name="race_by_status"),
            models.Index(fields=["due_at"], condition=~models.Q(due_at=None), name="race_due"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("race", kwargs={"code": self.code})

    def clean(self) -> None:
        faults = {}
        if self.undo == Undo.FREE and self.seats != 1:
            faults["undo"] = "Free undo shows hidden cards, so it is only for games of one seat."
        if self.time_limit is None and self.seats != 1:
            faults["time_limit"] = "A race of several seats needs a time limit."
        if faults:
            raise ValidationError(faults)

    @staticmethod
    def tidy_code(typed: str) -> str:
        """The code that was meant, or "" if the text cannot be one."""
        code = typed.strip().lower()
        return code if _CODE.fullmatch(code) else ""

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.SETTINGS}

    @property
    def first_code(self) -> str:
        """Of the race that began this chain of rematches."""
        return self.series or self.code

    @property
    def rules(self) -> Rules:
        return Rules(VARIANTS[self.variant], self.worry_back, Undo(self.undo))

    @property
    def is_finished(self) -> bool:
        return self.status == RaceStatus.FINISHED

    @property
    def is_over(self) -> bool:
        return self.status in (RaceStatus.FINISHED, RaceStatus.CANCELLED)

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def clock(self, now: datetime) -> int:
        """The race clock: milliseconds since the start."""
        return (now - (self.starts_at or now)) // timedelta(milliseconds=1)
