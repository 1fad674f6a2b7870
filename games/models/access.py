from django.db import models

from accounts.models import User

from .race import Race
from .seat import Seat


class Access(models.Model):
    """A client that played or watched a race while it ran. No page or backup has its hashes.

    It is written with no race locked, so it has no constraint that could wait for a row or fail.
    """

    race = models.ForeignKey(Race, models.CASCADE, related_name="accesses", db_constraint=False)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="accesses", db_constraint=False
    )
    # After the start, a seat is deleted only with its race.
    seat = models.ForeignKey(
        Seat,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        help_text="None for a watcher.",
    )
    address = models.CharField(max_length=32, blank=True, help_text="A keyed hash.")
    browser = models.CharField(max_length=32, blank=True, help_text="A keyed hash.")
    by_token = models.BooleanField()
    first_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Access {self.pk}"

    @property
    def hashes(self) -> set[str]:
        return {self.address, self.browser} - {""}
