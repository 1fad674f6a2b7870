from collections.abc import Sequence
from datetime import UTC, date

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from emperor_site.common import steady
from games import engine
from games.engine.cards import CARDS
from games.engine.deal import MAX_SEED_LENGTH
from games.engine_words import VARIANT_NAMES

from .settings import GRADE_CHOICES


class Deal(models.Model):
    """A seed and the cards that it gave.

    Two races on one seed have a row each, so that finishing one does not reveal the other's seed.
    """

    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    version = models.PositiveSmallIntegerField(help_text="Of the way from seed to cards.")
    order = models.JSONField(help_text="The numbers of the 104 cards, as they are dealt.")
    commitment = models.CharField(max_length=64, db_index=True)

    # Set only for a deal that the solver has won.
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES, blank=True)
    target = models.PositiveSmallIntegerField(
        default=len(CARDS), db_default=len(CARDS), help_text="What it is proven and graded for."
    )
    line = models.JSONField(default=list, help_text="Moves that win it.")
    grade = models.CharField(max_length=6, choices=GRADE_CHOICES, blank=True)
    pooled = models.BooleanField(default=False, help_text="Not yet handed out.")

    class Meta:
        indexes = [models.Index(fields=["variant"], condition=models.Q(pooled=True), name="pool")]

    def __str__(self) -> str:
        return f"Deal {self.pk}"

    @classmethod
    def of(cls, seed: object) -> "Deal":
        """The deal of a seed as it was typed, not yet saved. Raises InvalidSeed."""
        text = engine.normalise_seed(seed)
        return cls(
            seed=text,
            version=engine.DEAL_VERSION,
            order=[card.number for card in engine.deal_cards(text)],
            commitment=engine.commitment(text),
        )

    @classmethod
    def proven(
        cls, variant: str, seed: str, line: Sequence[str], grade: str, target: int = len(CARDS)
    ) -> "Deal":
        """Raises ValueError unless the engine agrees that the line wins."""
        deal = cls.of(seed)
        deal.variant, deal.target, deal.line, deal.grade = variant, target, list(line), grade
        rules = engine.Rules(engine.VARIANTS[variant], target=target)
        start = engine.Playthrough.deal(rules, deal.cards)
        if start.replay((0, move) for move in line).outcome is not engine.Outcome.WON:
            raise ValueError("The line does not win.")
        return deal

    @property
    def cards(self) -> list[engine.Card]:
        return [CARDS[number] for number in self.order]


class Daily(models.Model):
    """One day's deal in one variant and format.

    It has its own line and clock, so that a day's tries stay alike when a release changes those.
    """

    class Format(models.TextChoices):
        SPRINT = "sprint", _("Sprint")
        FULL = "full", _("Full game")

    day = models.DateField(help_text="In UTC.")
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    format = models.CharField(
        max_length=6, choices=Format, default=Format.FULL, db_default=Format.FULL
    )
    target = models.PositiveSmallIntegerField(default=len(CARDS), db_default=len(CARDS))
    time_limit = models.PositiveIntegerField(default=1800, db_default=1800, help_text="In seconds.")
    deal = models.OneToOneField(
        Deal, models.PROTECT, null=True, help_text="None until it is found."
    )
    sealed_until = models.DateTimeField(help_text="The end of the day, or of its last try.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "variant", "format"], name="one_deal_a_day")
        ]

    def __str__(self) -> str:
        return f"{self.get_variant_display()}, {self.get_format_display()}, {self.day}"

    def get_absolute_url(self) -> str:
        """As in the API, the full game needs no format. Today's link names no day, so it keeps."""
        query = {"variant": self.variant}
        if self.is_sprint:
            query["format"] = self.format
        if self.day != self.today():
            query["day"] = self.day.isoformat()
        return reverse("daily", query=query)

    @staticmethod
    def today() -> date:
        return steady.now().astimezone(UTC).date()

    @property
    def is_sprint(self) -> bool:
        return self.format == self.Format.SPRINT
