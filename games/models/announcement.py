from django.db import models


class Announcement(models.Model):
    """A worker has taken it on to tell the services in EMPEROR_ANNOUNCE of something.

    It holds neither the words nor an address, and is deleted after a few days.
    """

    key = models.CharField(max_length=48, unique=True, help_text="What it is about.")
    source = models.CharField(
        max_length=32, help_text="An event, or a race's owner. Each has its share of the channel."
    )
    created_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
