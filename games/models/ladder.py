from django.db import models

from accounts.models import User

from .seat import Seat

FIRST_RATING, FIRST_SIGMA = 700, 300.0


class LadderRating(models.Model):
    """Where a guest or a member stands on the ladder. They have none before their first race."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="ladder")
    rating = models.PositiveSmallIntegerField(default=FIRST_RATING)
    sigma = models.FloatField(default=FIRST_SIGMA, help_text="How far off the rating may be.")
    races = models.PositiveIntegerField(default=0)
    recount_from = models.BigIntegerField(
        null=True, help_text="After a void: the id from which their changes await a recount."
    )

    class Meta:
        indexes = [
            models.Index(fields=["-rating"], name="ladder_from_the_top"),
            models.Index(
                fields=["user"], condition=models.Q(recount_from__isnull=False), name="recount_due"
            ),
        ]

    def __str__(self) -> str:
        return str(self.rating)


class LadderChange(models.Model):
    """What one quick race did to one person's rating. In order of id, theirs form a chain."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="ladder_change")
    before = models.PositiveSmallIntegerField()
    after = models.PositiveSmallIntegerField()
    sigma_before = models.FloatField()
    duels = models.JSONField(help_text="The result against each rival, to work it out again from.")
