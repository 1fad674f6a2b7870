"""Who is at a race. Each process stamps the seats of its live sockets, and the stamps age."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Race, Seat

from .locking import lock_and_advance
from .news import save_and_announce

STAMP_EVERY = timedelta(seconds=3)
AWAY_AFTER = timedelta(seconds=8)
HOST_GONE_AFTER = timedelta(minutes=1)


def absence(seen_at: datetime | None, now: datetime) -> timedelta:
    return now - seen_at if seen_at else timedelta.max


def is_away(seen_at: datetime | None, now: datetime) -> bool:
    return absence(seen_at, now) > AWAY_AFTER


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
    race, now = lock_and_advance(code)
    if replace_absent_host(race, now):
        save_and_announce(race)


def replace_absent_host(race: Race, now: datetime) -> bool:
    """Whether the next player takes over, as the host has left or been away for long."""
    people = list(race.seating.exclude(user=None))
    host = next((seat for seat in people if seat.user_id == race.host_id), None)
    if host and absence(host.seen_at, now) < HOST_GONE_AFTER:
        return False
    heirs = [seat for seat in people if not is_away(seat.seen_at, now)] or ([] if host else people)
    if heirs:
        race.host_id = heirs[0].user_id
    return bool(heirs)
