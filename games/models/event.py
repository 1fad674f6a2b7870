from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .race import Race, new_code
from .seat import Person, Seat
from .settings import MOST_SEATS, between

MAX_NAME_LENGTH, MAX_DESCRIPTION_LENGTH, MAX_TEAM_NAME_LENGTH = 60, 2000, 30
SHORT_CODE_LENGTH = 6


def new_short_code() -> str:
    return new_code(SHORT_CODE_LENGTH)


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

    SETTINGS = (
        *("name", "description", "starts_at", "repeat", "timezone", "rounds", "pause", "final"),
        *("teams", "team_counts", "approval", "race_settings"),
    )

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    description = models.TextField(max_length=MAX_DESCRIPTION_LENGTH, blank=True)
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
        default=60,
        null=True,
        blank=True,
        validators=between(5, 600),
        help_text="Seconds between rounds. Null: until an organiser says.",
    )
    final = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=between(2, MOST_SEATS),
        help_text="So many of an evening's best race once more, for the first places.",
    )
    teams = models.JSONField(default=list, blank=True, help_text="Their names.")
    team_counts = models.PositiveSmallIntegerField(
        default=3, validators=between(1, 1000), help_text="How many score for a team in a round."
    )
    approval = models.BooleanField(default=False, help_text="Entrants wait for an organiser's yes.")
    race_settings = models.JSONField(default=dict, blank=True)
    organisers = models.ManyToManyField(
        User, related_name="shared_events", blank=True, help_text="Besides the owner."
    )

    code = models.CharField(max_length=10, unique=True, default=new_code)
    short_code = models.CharField(
        max_length=SHORT_CODE_LENGTH, unique=True, default=new_short_code, help_text="For typing."
    )
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="events")
    status = models.CharField(max_length=10, choices=EventStatus, default=EventStatus.SCHEDULED)
    version = models.PositiveIntegerField(default=0, help_text="Counts every change but chat.")
    points_version = models.PositiveIntegerField(default=0, help_text="Counts changes to tables.")
    chat_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    first_at = models.DateTimeField(null=True, help_text="The start from which weeks are counted.")
    evening = models.PositiveIntegerField(default=0, help_text="The running or latest one.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The running or latest one.")
    race = models.ForeignKey(
        Race,
        models.PROTECT,
        to_field="code",
        null=True,
        related_name="+",
        help_text="Of the running or latest round. If that has heats, the first.",
    )
    held = models.BooleanField(default=False, help_text="The next round waits for an organiser.")
    pinned = models.ForeignKey(
        "Remark", models.SET_NULL, null=True, related_name="+", help_text="Said to everyone."
    )
    announced = models.BooleanField(
        default=False, help_text="Staff have marked it for the services in EMPEROR_ANNOUNCE."
    )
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
    def latest_round(self) -> "Round | None":
        return self.race.round if self.race else None

    @property
    def open_round(self) -> "Round | None":
        """The round that is under way. It goes on if the event is cancelled."""
        played = self.latest_round
        return played if played and played.is_open else None

    @property
    def is_weekly(self) -> bool:
        return self.repeat == Repeat.WEEKLY


OVER = (EventStatus.FINISHED, EventStatus.CANCELLED)


class EveningChange(models.Model):
    """One evening of a weekly event that is moved or skipped."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes", db_index=False)
    planned_at = models.DateTimeField(help_text="Its usual start.")
    starts_at = models.DateTimeField(null=True, help_text="Null: it is skipped.")

    class Meta:
        ordering = ["planned_at"]
        constraints = [
            models.UniqueConstraint(fields=["event", "planned_at"], name="one_change_an_evening")
        ]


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
    team = models.CharField(max_length=MAX_TEAM_NAME_LENGTH, blank=True)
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
    """One race, or several heats with one deal and one start. They are its `races`."""

    event = models.ForeignKey(
        Event, models.CASCADE, to_field="code", related_name="played", db_index=False
    )
    evening = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    began_at = models.DateTimeField(auto_now_add=True)
    heats = models.PositiveSmallIntegerField(default=1)
    team_counts = models.PositiveSmallIntegerField(default=3, help_text="The event's, at the time.")
    is_final = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True, help_text="Until all of its races are over.")
    cut_ms = models.PositiveIntegerField(
        null=True, help_text="On the race clock: when a win in one heat ends them all."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "evening", "number"], name="each_round_once")
        ]

    @property
    def is_sealed(self) -> bool:
        """Whether a heat could still learn a card from another."""
        return self.is_open and self.heats > 1


class Score(models.Model):
    """A seat's points in a round. They follow from the race, and are stored for the standings."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    round = models.ForeignKey(Round, models.CASCADE, related_name="scores")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="scores")
    team = models.CharField(max_length=MAX_TEAM_NAME_LENGTH, blank=True)
    counts = models.BooleanField(default=False, help_text="They came, and the race is finished.")
    place = models.PositiveSmallIntegerField(null=True, help_text="None after a void.")
    points = models.PositiveSmallIntegerField(default=0)
    best = models.PositiveSmallIntegerField(default=0)
