from datetime import timedelta

from django.db.models import Exists, OuterRef, Q

from accounts.models import Kind, User
from accounts.sessions import SessionStore
from emperor_site.common import steady
from games.background.jobs import hourly
from games.models import Entrant, Latecomer, Seat
from games.models.event import OVER

from .actions import delete_account

IDLE_GUEST = timedelta(days=7)
_CLEARED_AT_ONCE = 10  # few, because due races wait for the same thread


def clear_sessions_and_guests() -> bool:
    """Delete expired sessions, and some idle guests who never played. True if there may be more."""
    now = steady.now()
    SessionStore.clear_expired()
    playing = Seat.objects.filter(Q(game__isnull=False) | Q(race__finished_at=None))
    guests = User.objects.filter(
        ~Exists(playing.filter(user=OuterRef("pk"))),
        ~Exists(Latecomer.objects.filter(user=OuterRef("pk"), race__finished_at=None)),
        ~Exists(Entrant.objects.filter(user=OuterRef("pk")).exclude(event__status__in=OVER)),
        kind=Kind.GUEST,
        last_visit__lt=now - IDLE_GUEST,
    )[:_CLEARED_AT_ONCE]
    for guest in guests:
        delete_account(guest)
    return len(guests) == _CLEARED_AT_ONCE


JOBS = [hourly(clear_sessions_and_guests)]
