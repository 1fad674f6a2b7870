"""Reading tries at the daily deals. Only scores and times are loaded, which give no card away."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q
from django.db.models.functions import Coalesce

from games.engine import places
from games.models import Daily, Seat

LONGEST_GAP = timedelta(days=2)  # between two days of a streak


class Row(NamedTuple):
    """A line of a day's table. It has no race code, as a try is an unlisted race."""

    place: int
    best: int
    best_ms: int
    status: str
    user_id: int | None
    has_profile: bool | None
    # These three come from the account, or from the seat if the account was deleted.
    username: str
    name: str
    kind: str

    @property
    def player(self) -> str:
        return self.username.lower()


def table_of(day: date, variant: str) -> list[Row]:
    """The results of one daily deal, best first."""
    seats = Seat.objects.daily_tries().comparable()
    seats = seats.filter(race__daily__day=day, race__daily__variant=variant)
    rows = seats.order_by("-game__best", "game__best_ms", "pk").values_list(
        *("game__best", "game__best_ms", "game__status", "user", "user__is_active"),
        Coalesce("user__username", "player"),
        Coalesce("user__name", "name"),
        Coalesce("user__kind", "kind"),
    )
    ranked = zip(places(row[:2] for row in rows), rows, strict=True)
    return [Row(place, *row) for place, row in ranked]


def table_sizes(day: date) -> dict[str, int]:
    """How many results the day's table has, by variant."""
    seats = Seat.objects.daily_tries().comparable().filter(race__daily__day=day)
    return dict(seats.values_list("race__variant").annotate(Count("pk")))


def tries_of(user_id: int, day: date) -> dict[str, Seat]:
    """The user's seats in that day's deals, finished or not, by variant."""
    seats = Seat.objects.daily_tries().filter(user=user_id, race__daily__day=day)
    return {seat.race.variant: seat for seat in seats.select_related("race", "game")}


def streak_of(user_id: int, today: date) -> int:
    """The days on which the user finished a try, since last missing two days in a row.

    One may be missed because days are in UTC: in California, Monday morning and Tuesday evening
    are two days apart. Today is not missed until it is over.
    """
    results = Seat.objects.daily_tries().results().filter(user=user_id)
    days = set(results.order_by().values_list("race__daily__day", flat=True))
    streak, later = 0, today
    for day in sorted(days, reverse=True):
        if later - day > LONGEST_GAP:
            break
        streak, later = streak + 1, day
    return streak


def days_around(day: date) -> dict[str, date | None]:
    """The nearest `earlier` and `later` days on which someone played."""
    return Daily.objects.aggregate(
        earlier=Max("day", filter=Q(day__lt=day)), later=Min("day", filter=Q(day__gt=day))
    )
