from django.db import models
from django.db.models.functions import Round

from accounts.models import User
from games.engine_words import VARIANT_NAMES

from .seat import Seat

PROVISIONAL_RACES = 5
LOWEST_TARGET = 20  # a race to fewer cards changes no rating
_FIRST_MU, _FIRST_POINTS, _POINTS_A_MU = 25.0, 1500, 40


class Rating(models.Model):
    """A member's skill in one variant, as openskill estimates it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    variant = models.CharField(max_length=16, choices=VARIANT_NAMES)
    mu = models.FloatField(default=_FIRST_MU)
    sigma = models.FloatField(default=_FIRST_MU / 3)
    races = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "variant"], name="one_rating_each")]
        indexes = [models.Index(fields=["variant", "-mu"], name="leaderboard")]

    def __str__(self) -> str:
        return str(self.points)

    @staticmethod
    def points_of(mu: float) -> int:
        return round(_FIRST_POINTS + (mu - _FIRST_MU) * _POINTS_A_MU)

    @staticmethod
    def points_in_sql() -> Round:
        return Round(_FIRST_POINTS + (models.F("mu") - _FIRST_MU) * _POINTS_A_MU)

    @property
    def points(self) -> int:
        return self.points_of(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class RatingChange(models.Model):
    """What one race did to one rating. With the seat as primary key, that happens only once."""

    seat = models.OneToOneField(
        Seat, models.CASCADE, primary_key=True, related_name="rating_change"
    )
    mu_before = models.FloatField()
    mu_gain = models.FloatField()
    sigma_gain = models.FloatField()

    @property
    def in_points(self) -> dict[str, int]:
        before, after = self.mu_before, self.mu_before + self.mu_gain
        return {"before": Rating.points_of(before), "after": Rating.points_of(after)}

    @property
    def counts(self) -> bool:
        """Whether it adds to the rating's `races`. It does not if no rival played."""
        return bool(self.mu_gain or self.sigma_gain)
