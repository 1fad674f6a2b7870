from django.db import models


class Heartbeat(models.Model):
    """One row, which every worker writes to each second. A gap shows that none of them could."""

    at = models.DateTimeField()
    resumed_at = models.DateTimeField(help_text="When the latest outage ended.")
