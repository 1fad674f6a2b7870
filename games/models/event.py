from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .race import Race, new_code
from .seat import Person, Seat
from .settings import between

MAX_NAME_LENGTH = 60


class EventStatus(models.TextChoices):
    SCHEDULED = "scheduled", _("Scheduled")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Repeat(models.TextChoices):
    NONE = "none", _("None")
    WEEKLY = "weekly", _("Weekly")


class Event(models.Model):
    """A named series of races. Each time it takes place is an "evening", of several rounds."""

    SETTINGS = ("name", "starts_at", "repeat", "timezone", "rounds", "pause", "race_settings")

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    starts_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="Of the running or next evening. Null: when the owner says.",
    )
    repeat = models.CharField(max_length=6, choices=Repeat, default=Repeat.NONE.value)
    timezone = models.CharField(
        max_length=64, default="UTC", help_text="The IANA zone whose hour a weekly event keeps."
    )
    rounds = models.PositiveSmallIntegerField(
        default=3, validators=between(1, 20), help_text="In an evening."
    )
    pause = models.PositiveSmallIntegerField(
        default=60, validators=between(5, 600), help_text="Seconds between rounds."
    )
    race_settings = models.JSONField(default=dict, blank=True)

    code = models.CharField(max_length=10, unique=True, default=new_code)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="events")
    status = models.CharField(max_length=10, choices=EventStatus, default=EventStatus.SCHEDULED)
    version = models.PositiveIntegerField(default=0, help_text="Counts every change but chat.")
    chat_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    first_at = models.DateTimeField(null=True, help_text="The start from which weeks are counted.")
    evening = models.PositiveIntegerField(default=0, help_text="The running or latest one.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The running or latest one.")
    race = models.ForeignKey(Race, models.PROTECT, to_field="code", null=True, related_name="+")
    due_at = models.DateTimeField(null=True, help_text="When the clock must next look at it.")
    waits_until = models.DateTimeField(null=True, help_text="While a round waits for anybody.")
    lapses = models.PositiveSmallIntegerField(default=0, help_text="Empty evenings in a row.")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=~models.Q(due_at=None), name="event_due")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", kwargs={"code": self.code})

    @property
    def round_settings(self) -> dict[str, Any]:
        """`race_settings`, as fields of `Race`."""
        return {name: value for name, value in self.race_settings.items() if name != "format"}

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    @property
    def is_running(self) -> bool:
        return self.status == EventStatus.RUNNING

    @property
    def open_race(self) -> Race | None:
        """The race of the round that is under way. It goes on if the event is cancelled."""
        return self.race if self.race and not self.race.is_over else None

    @property
    def is_weekly(self) -> bool:
        return self.repeat == Repeat.WEEKLY


OVER = (EventStatus.FINISHED, EventStatus.CANCELLED)


class Entry(models.TextChoices):
    ENTERED = "entered", _("Entered")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    KEPT_OUT = "kept_out", _("Kept Out")
    WAITING = "waiting", _("Waiting")  # for the organiser to let them in


JOINED = (Entry.ENTERED, Entry.WAITING)


class Entrant(Person):
    """Someone in an event. The row stays after they leave, if they have points or are kept out."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="people", db_index=False)
    entry = models.CharField(max_length=10, choices=Entry, default=Entry.ENTERED)
    there_until = models.DateTimeField(null=True, help_text="Until when a round would seat them.")
    socket_seen_at = models.DateTimeField(
        null=True, help_text="When they last had a socket open to the event or a round of it."
    )

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["event", "user"], name="entered_once")]

    def is_there(self, now: datetime) -> bool:
        return self.there_until is not None and self.there_until > now


class Round(models.Model):
    race = models.OneToOneField(Race, models.CASCADE, related_name="round")
    event = models.ForeignKey(
        Event, models.CASCADE, to_field="code", related_name="played", db_index=False
    )
    evening = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "evening", "number"], name="each_round_once")
        ]


class Score(models.Model):
    """A seat's points in a round. They follow from the race, and are stored for the standings."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="scores")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores")
    counts = models.BooleanField(default=False, help_text="They came, and the race is finished.")
    place = models.PositiveSmallIntegerField(null=True, help_text="None after a void.")
    points = models.PositiveSmallIntegerField(default=0)
    best = models.PositiveSmallIntegerField(default=0)
