from django.db import models
from django.utils.translation import gettext_lazy as _

MAX_MESSAGE_LENGTH = 200


class Maintenance(models.Model):
    """A single row, or none. While it is on, every page has a notice, and no race starts."""

    is_on = models.BooleanField(default=False)
    message = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    switched_at = models.DateTimeField(null=True, help_text="When it was last turned on or off.")
    is_holding = models.BooleanField(
        default=False, help_text="It is on, or what waited for it has yet to be resumed."
    )

    class Meta:
        verbose_name = verbose_name_plural = _("maintenance")
        default_permissions = ("change",)

    def __str__(self) -> str:
        return "Maintenance"
