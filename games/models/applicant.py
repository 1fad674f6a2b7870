from django.db import models

from .race import Race
from .seat import Person


class Applicant(Person):
    """A newcomer to a race with `approval`, who waits to be let in, or has been."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="applicants", db_index=False)
    is_let_in = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["race", "user"], name="applied_once")]
