from django.db import models

from .deal import Deal
from .settings import VARIANT_CHOICES


class Daily(models.Model):
    """One day's deal in one variant."""

    day = models.DateField(help_text="In UTC.")
    variant = models.CharField(max_length=16, choices=VARIANT_CHOICES)
    deal = models.OneToOneField(
        Deal, models.PROTECT, null=True, help_text="None until it is found."
    )
    sealed_until = models.DateTimeField(help_text="The end of the day, or of its last try.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "variant"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{self.get_variant_display()}, {self.day}"
