import re
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import steady
from games.engine import Undo

from .deal import Daily, Deal
from .settings import Settings, Watch

_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that can be read as another
_CODE = re.compile(f"[{_CODE_LETTERS}]{{10}}")
_PASTED_CODE = re.compile(rf"(?:\S*/[re]/|\W*)({_CODE.pattern})(?:/\S*|\W*)$")

# Settings that make a game easier, so that it sets no record. Ghosts count as a chosen seed.
AIDS = {"undo": Undo.FREE, "seed_chosen": True, "together": True}
PRACTICE: dict[str, Any] = {"seats": 1, "countdown": 0, "time_limit": None, "undo": Undo.FREE.value}


def new_code(length: int = 10) -> str:
    return get_random_string(length, _CODE_LETTERS)


class RaceStatus(models.TextChoices):
    LOBBY = "lobby", _("Lobby")
    COUNTDOWN = "countdown", _("Countdown")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class OpenTo(models.TextChoices):
    """Who may take a seat, besides bots. Quick races and their rematches are not for anyone."""

    ANYONE = "anyone"
    PEOPLE = "people"
    PROGRAMS = "programs"

    @classmethod
    def those_like(cls, user: User | None) -> "OpenTo":
        return cls.PROGRAMS if user and user.program else cls.PEOPLE


class Race(Settings):
    code = models.CharField(max_length=10, unique=True, default=new_code)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    owner = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Whoever made the first race of its chain, until they leave a lobby.",
    )
    deal = models.ForeignKey(
        Deal, models.PROTECT, null=True, related_name="races", help_text="None until one is found."
    )
    deals_tried = models.PositiveIntegerField(default=0, help_text="In search of a winnable one.")
    search_ms = models.PositiveIntegerField(
        default=0, db_default=0, help_text="The CPU time spent in search of its deal."
    )
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, related_name="races")
    round = models.ForeignKey("Round", models.SET_NULL, null=True, related_name="races")
    ghosts = models.ForeignKey("self", models.PROTECT, to_field="code", null=True, related_name="+")
    seed_chosen = models.BooleanField(default=False)
    seed_chosen_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    stopped_by = models.TextField(
        blank=True, db_default="", help_text="The player who stopped a shared board."
    )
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
    hostless = models.BooleanField(
        default=False, db_default=False, help_text="Nobody ever gets the powers of a host."
    )
    was_listed = models.BooleanField(
        default=False, db_default=False, help_text="Its host has taken it off the front page."
    )
    approval = models.BooleanField(
        default=False, db_default=False, help_text="Newcomers wait for the host's yes."
    )
    open_to = models.CharField(
        max_length=8, choices=OpenTo, default=OpenTo.ANYONE, db_default=OpenTo.ANYONE
    )
    gathers_until = models.DateTimeField(
        null=True, help_text="Only for a race with no host: when its countdown begins at last."
    )
    waits_for_players = models.BooleanField(
        default=False, db_default=False, help_text="Its countdown is held while players connect."
    )
    head_start = models.PositiveSmallIntegerField(
        null=True, help_text="Only for practice from a position: the moves that lead there."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text="When the clock must next look at it.")
    first_starts_at = models.DateTimeField(
        null=True, help_text="Only if an outage or a jump of the clock has moved `starts_at`."
    )
    resumed_at = models.DateTimeField(null=True, help_text="When its latest outage ended.")
    lost_ms = models.PositiveBigIntegerField(
        default=0, db_default=0, help_text="The time that outages took, and that was given back."
    )

    class Meta:
        indexes = [
            models.Index(fields=["status", "listed", "id"], name="race_by_status"),
            models.Index(fields=["due_at"], condition=~models.Q(due_at=None), name="race_due"),
            models.Index(fields=["created_at"], name="race_by_day"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("race", kwargs={"code": self.code})

    def clean(self) -> None:
        """Refuses settings that do not go together."""
        faults = {}
        if self.undo == Undo.FREE and not self.has_one_seat:
            faults["undo"] = _("Free undo is only for one seat.")
        if self.time_limit is None and not (self.has_one_seat or self.together):
            faults["time_limit"] = _("A race of several boards needs a time limit.")
        if self.grade and not self.winnable:
            faults["grade"] = _("Only a winnable deal has a grade.")
        if self.rated and self.seed_chosen:
            faults["rated"] = _("A chosen seed, or a race against ghosts, cannot be rated.")
        elif self.rated and (self.has_one_seat or self.together):
            faults["rated"] = _("A rated race needs rivals.")
        if self.rated and self.watch != Watch.PROGRESS:
            faults["watch"] = _("Spectators of a rated race see only its standings.")
        if self.winnable and self.seed_chosen:
            faults["winnable"] = _(
                "A chosen seed, or a race against ghosts, cannot be promised to be winnable."
            )
        if self.together and self.ghosts_id:
            faults["together"] = _("A shared board has no ghosts.")
        if self.restarts and self.is_open_daily:
            faults["restarts"] = _("A daily deal has no starting over.")
        if faults:
            raise ValidationError(faults)

    @staticmethod
    def tidy_code(typed: str) -> str:
        """The code that was meant, or "" if the text cannot be one."""
        code = typed.strip().lower()
        return code if _CODE.fullmatch(code) else ""

    @staticmethod
    def code_in(pasted: str) -> str:
        """The code in a race's or an event's link, or a code with punctuation around it, or ""."""
        found = _PASTED_CODE.match(pasted.strip().lower())
        return found[1] if found else ""

    @property
    def first_code(self) -> str:
        """The code of the race that began this chain of rematches."""
        return self.series or self.code

    @property
    def dealt(self) -> Deal:
        """`deal`, for a race that has started, and so is sure to have one."""
        assert self.deal
        return self.deal

    @property
    def is_daily_try(self) -> bool:
        return bool(self.daily_id and not self.ghosts_id and self.head_start is None)

    @property
    def is_quick(self) -> bool:
        """Whether "Race now" made it. It has no host, and starts by itself."""
        return self.gathers_until is not None

    @property
    def is_heat(self) -> bool:
        """Whether it is one of several races that make up an event's round."""
        return self.round is not None and self.round.heats > 1

    @property
    def is_full(self) -> bool:
        return self.seating.rivals().count() >= self.seats

    @property
    def is_rematch(self) -> bool:
        return bool(self.series)

    @property
    def is_sealed(self) -> bool:
        """Whether its cards stay secret even after its finish, as others may still race them."""
        return self.is_open_daily or self.is_sealed_heat

    @property
    def is_open_daily(self) -> bool:
        return bool(self.daily and steady.now() < self.daily.sealed_until)

    @property
    def is_sealed_heat(self) -> bool:
        return self.round is not None and self.round.is_sealed

    @property
    def is_aided(self) -> bool:
        return any(getattr(self, name) == value for name, value in AIDS.items())

    @property
    def is_finished(self) -> bool:
        return self.status == RaceStatus.FINISHED

    @property
    def is_over(self) -> bool:
        return self.status in (RaceStatus.FINISHED, RaceStatus.CANCELLED)

    @property
    def is_closed_to_strangers(self) -> bool:
        """A listed race's chat and links to other races are public only until it is over."""
        return self.listed and self.is_over

    def is_open_to(self, user: User) -> bool:
        return self.open_to in (OpenTo.ANYONE, OpenTo.those_like(user))

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now

    def clock(self, now: datetime) -> int:
        """The race clock: milliseconds since the start."""
        return (now - (self.starts_at or now)) // timedelta(milliseconds=1)

    def time_at(self, ms: int) -> datetime:
        assert self.starts_at
        return self.starts_at + timedelta(milliseconds=ms)


def chain_of(race: Race) -> QuerySet[Race]:
    """A race, those that it is a rematch of, and its own rematches, in order."""
    return Race.objects.filter(Q(code=race.first_code) | Q(series=race.first_code)).order_by("id")


def newest_of(race: Race) -> Race:
    return chain_of(race).latest("id") if race.rematch_id else race


def sealed_now() -> Q:
    """`Race.is_sealed`, as a filter."""
    return Q(daily__sealed_until__gt=steady.now()) | Q(round__is_open=True, round__heats__gt=1)
