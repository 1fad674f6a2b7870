"""What a host chooses. These fields are the one place for the defaults and the limits."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from emperor_site.common.figures import grouped_lazy
from games.engine import VARIANTS, Rules, Undo
from games.engine.cards import CARDS
from games.engine_words import VARIANT_NAMES

MOST_SEATS = 64
USUAL_GRACE, LONGEST_GRACE = -1, 3600
GRADE_CHOICES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    text = _("Must be from {least} to {most}.")
    message = format_lazy(text, least=least, most=grouped_lazy(most))
    return [MinValueValidator(least, message), MaxValueValidator(most, message)]


class Watch(models.TextChoices):
    MASKED = "masked", _("Boards, hiding cards that a player has not seen")
    OPEN = "open", _("Boards in full")
    PROGRESS = "progress", _("Standings only")


class Settings(models.Model):
    SETTINGS = (
        *("variant", "worry_back", "undo", "seats", "time_limit", "countdown", "listed", "watch"),
        *("winnable", "grade", "rated", "together", "target", "restarts", "idle_limit"),
        "grace",
    )

    variant = models.CharField(max_length=16, choices=VARIANT_NAMES, default="emperor")
    worry_back = models.BooleanField(
        default=False, help_text="Whether a card may come back from a foundation."
    )
    undo = models.CharField(
        max_length=8,
        choices={"off": _("Off"), "safe": _("Safe"), "free": _("Free")},
        default=Undo.SAFE.value,
        help_text="Safe undo stops at a draw or a turned card. Free undo is for one seat.",
    )
    seats = models.PositiveSmallIntegerField(default=8, validators=between(1, MOST_SEATS))
    time_limit = models.PositiveIntegerField(
        default=900,
        null=True,
        blank=True,
        validators=between(1, 86_400),
        help_text="In seconds. A game on one board may have none.",
    )
    countdown = models.PositiveSmallIntegerField(
        default=5, validators=between(0, 60), help_text="In seconds."
    )
    listed = models.BooleanField(default=False, help_text="Whether the front page shows it.")
    watch = models.CharField(
        max_length=8, choices=Watch, default=Watch.MASKED, help_text="What spectators see."
    )
    winnable = models.BooleanField(default=False, help_text="A deal that is proven winnable.")
    grade = models.CharField(  # noqa: DJ001 - the API shows "any" as null
        max_length=6, choices=GRADE_CHOICES, null=True, blank=True, help_text="Of a winnable deal."
    )
    rated = models.BooleanField(default=False, help_text="For members, on a secret deal.")
    together = models.BooleanField(default=False, help_text="Everyone plays one shared board.")
    target = models.PositiveSmallIntegerField(
        default=len(CARDS),
        db_default=len(CARDS),
        validators=between(1, len(CARDS)),
        help_text="The score that wins a game.",
    )
    restarts = models.BooleanField(
        default=False, db_default=False, help_text="Whether a player may start over."
    )
    idle_limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=between(30, 3600),
        help_text="Seconds without a move by anyone playing, after which they are stopped.",
    )
    grace = models.SmallIntegerField(
        default=USUAL_GRACE,
        db_default=USUAL_GRACE,
        null=True,
        blank=True,
        validators=between(USUAL_GRACE, LONGEST_GRACE),
        help_text="Seconds left after the first win. Null: no cut. -1: the usual time.",
    )

    class Meta:
        abstract = True

    @property
    def has_one_seat(self) -> bool:
        return self.seats == 1

    @property
    def seconds_after_a_win(self) -> int | None:
        if self.grace == USUAL_GRACE:
            return 60 if self.rules.is_sprint else 180
        return self.grace

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.SETTINGS}

    @property
    def rules(self) -> Rules:
        variant, undo = VARIANTS[self.variant], Undo(self.undo)
        return Rules(variant, self.worry_back, undo, self.target, self.restarts)
