"""Reading tries at the daily deals: scores and times, which spoil nothing. No deal is loaded."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce

from emperor_site.common.json_data import Json
from games.engine import places
from games.models import Daily, GameStatus, RaceStatus, Seat
from games.models.seat import SeatQuerySet

LONGEST_GAP = timedelta(days=2)  # between two days of a streak


class Placing(NamedTuple):
    place: int
    seat_id: int
    user_id: int | None
    # Who they are now, or else who they played as, if their account is gone.
    player: str
    name: str
    kind: str


def tries_of(user_id: int, day: date) -> dict[str, Seat]:
    """By variant, finished or not."""
    seats = (
        Seat.objects.daily_tries()
        .filter(user=user_id, race__daily__day=day)
        .select_related("race", "game")
    )
    return {seat.race.variant: seat for seat in seats}


def finishers(day: date, variant: str) -> int:
    """How many are in the day's table."""
    return _in_the_table(day, variant).count()


def placings(day: date, variant: str) -> list[Placing]:
    """The day's table, from the top. `seats_of` loads a page of it."""
    who = (
        Coalesce("user__username", "player"),
        Coalesce("user__name", "name"),
        Coalesce("user__kind", "kind"),
    )
    table = _in_the_table(day, variant)
    rows = list(table.values_list("game__best", "game__best_ms", "pk", "user", *who))
    ranked = zip(places(row[:2] for row in rows), (row[2:] for row in rows), strict=True)
    return sorted(
        Placing(place, seat_id, user_id, username.lower(), name, kind)
        for place, (seat_id, user_id, username, name, kind) in ranked
    )


def seats_of(placed: Sequence[Placing]) -> list[tuple[int, Seat]]:
    """Each place with its seat."""
    seats = Seat.objects.select_related("user", "game").in_bulk([p.seat_id for p in placed])
    return [(p.place, seats[p.seat_id]) for p in placed if p.seat_id in seats]


def streak_of(user_id: int, today: date) -> int:
    """The days on which they finished a try, since they last missed two in a row.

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


def days_around(day: date) -> tuple[date | None, date | None]:
    """The nearest days before and after it on which someone played."""
    found = Daily.objects.aggregate(
        before=Max("day", filter=Q(day__lt=day)), after=Min("day", filter=Q(day__gt=day))
    )
    return found["before"], found["after"]


def _in_the_table(day: date, variant: str) -> SeatQuerySet:
    return (
        Seat.objects.daily_tries()
        .filter(race__daily__day=day, race__daily__variant=variant)
        .comparable()
    )


def daily_row(seat: Seat, place: int, mark: str = "") -> Json:
    """A line of the day's table. It has no code, as a try is an unlisted race."""
    user = seat.user
    return {
        "place": place,
        "player": user.player if user and user.is_active else None,
        "name": user.name if user else seat.name,
        "kind": user.kind if user else seat.kind,
        "mark": mark,
        **_result(seat),
    }


def own_try(seat: Seat) -> Json:
    race = seat.race
    return {
        "url": race.get_absolute_url(),
        "over": race.is_over,
        "cancelled": race.status == RaceStatus.CANCELLED,
        "voided": bool(seat.game and seat.game.status == GameStatus.VOIDED),
        "hinted": bool(seat.game and seat.game.hinted),
        **_result(seat),
    }


def _result(seat: Seat) -> Json:
    game = seat.game
    return {
        "won": bool(game and game.status == GameStatus.WON),
        "best": game.best if game else 0,
        "best_ms": game.best_ms if game else 0,
    }
