"""Noting who is there."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Seat
from games.state.presence import STAMP_EVERY

from .lifecycle import lock_race, save
from .seating import replace_absent_host


def stamp_seats(seats: QuerySet[Seat]) -> None:
    now = timezone.now()
    due = seats.exclude(seen_at__gt=now - STAMP_EVERY)
    if due.exists():
        with transaction.atomic():
            # No race is locked, so waiting for a seat could deadlock. The next stamp will do.
            free = list(
                due.select_for_update(skip_locked=True, of=["self"]).values_list("pk", flat=True)
            )
            Seat.objects.filter(pk__in=free).update(seen_at=now)


@transaction.atomic
def check_on_host(code: str) -> None:
    race, now = lock_race(code)
    if replace_absent_host(race, now):
        save(race)
