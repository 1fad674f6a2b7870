from django.db import models


class Gathering(models.Model):
    """One row. Callers for a quick race lock it, so that no two open a race at once."""

    code = models.CharField(max_length=10, blank=True, help_text="Of the newest quick race.")

    def __str__(self) -> str:
        return self.code
