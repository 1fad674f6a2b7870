"""The queries that read tries at the daily deals. None of them loads a deal."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min, Q

from games.engine import places
from games.models import Daily, Seat
from games.models.seat import SeatQuerySet


class Placing(NamedTuple):
    place: int
    seat_id: int
    user_id: int | None


def tries_of(user_id: int, day: date) -> dict[str, Seat]:
    """By variant, finished or not."""
    seats = _tries().filter(user=user_id, race__daily__day=day).select_related("race", "game")
    return {seat.race.variant: seat for seat in seats}


def finishers(day: date, variant: str) -> int:
    """How many are in the day's table."""
    return _in_the_table(day, variant).count()


def placings(day: date, variant: str) -> list[Placing]:
    """The day's table, from the top. `seats_of` loads a page of it."""
    rows = list(
        _in_the_table(day, variant).values_list("pk", "user", "game__best", "game__best_ms")
    )
    ranked = zip(places(row[2:] for row in rows), rows, strict=True)
    return sorted(Placing(place, *row[:2]) for place, row in ranked)


def seats_of(placed: Sequence[Placing]) -> list[tuple[int, Seat]]:
    """Each place with its seat."""
    seats = Seat.objects.select_related("user", "game").in_bulk([p.seat_id for p in placed])
    return [(p.place, seats[p.seat_id]) for p in placed if p.seat_id in seats]


def streak_of(user_id: int, today: date) -> int:
    """The days in a row on which they finished a try. Today breaks it only once it is over."""
    results = _tries().results().filter(user=user_id)
    days = set(results.order_by().values_list("race__daily__day", flat=True))
    last = today if today in days else today - timedelta(days=1)
    streak = 0
    while last - timedelta(days=streak) in days:
        streak += 1
    return streak


def days_around(day: date) -> tuple[date | None, date | None]:
    """The nearest days before and after it on which someone played."""
    found = Daily.objects.aggregate(
        before=Max("day", filter=Q(day__lt=day)), after=Min("day", filter=Q(day__gt=day))
    )
    return found["before"], found["after"]


def _in_the_table(day: date, variant: str) -> SeatQuerySet:
    return _tries().filter(race__daily__day=day, race__daily__variant=variant).counted()


def _tries() -> SeatQuerySet:
    return Seat.objects.filter(race__daily__isnull=False, race__ghosts=None)
