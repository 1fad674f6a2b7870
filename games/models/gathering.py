from django.db import models


class Gathering(models.Model):
    """People's, or programs'. Joining a quick race locks it first, so only one lobby opens."""

    code = models.CharField(max_length=10, blank=True, help_text="Of the newest quick race.")
