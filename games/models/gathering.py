from django.db import models


class Gathering(models.Model):
    """A single row. Joining a quick race locks it first, so that only one lobby opens at a time."""

    code = models.CharField(max_length=10, blank=True, help_text="Of the newest quick race.")
