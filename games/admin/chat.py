"""The races whose chat may name cards that an admin has yet to turn."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import User


def sealed() -> Q:
    """No admin reads any of their chat."""
    return Q(daily__sealed_until__gt=timezone.now())


def raced_by(reader: User) -> Q:
    """The reader does not hear their spectators."""
    return Q(seating__user=reader, finished_at=None)
