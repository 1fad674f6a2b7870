"""The front page's lists of races."""

from collections.abc import Iterable

from django.db.models import F, QuerySet

from accounts.models import User
from games import visibility
from games.models import Race, RaceStatus, SeatKind
from games.state import Summary, listed_races, summarised, summary_of

from .words import OPTIONS

MOST_LISTED = 12
MOST_OF_YOURS = 5


def open_races() -> list[visibility.Json]:
    return entries(listed_races().filter(status=RaceStatus.LOBBY)[:MOST_LISTED])


def running_races() -> list[visibility.Json]:
    under_way = [RaceStatus.COUNTDOWN, RaceStatus.RUNNING]
    return entries(listed_races().filter(status__in=under_way)[:MOST_LISTED])


def races_of(user: User) -> list[visibility.Json]:
    """The races that `user` can go back to, and then their latest results."""
    races = Race.objects.filter(seating__user=user).exclude(status=RaceStatus.CANCELLED)
    races = races.order_by(F("finished_at").desc(nulls_first=True), "-id")
    return entries(summarised(races)[:MOST_OF_YOURS], user.pk)


def unfinished_of(user: User) -> QuerySet[Race]:
    return Race.objects.filter(seating__user=user, finished_at=None).order_by("-id")


def entries(races: Iterable[Race], user_id: int | None = None) -> list[visibility.Json]:
    return [_entry(summary_of(race), user_id) for race in races]


def _entry(summary: Summary, user_id: int | None) -> visibility.Json:
    race, seat = visibility.race(summary), summary.seat_of(user_id)
    return {
        **race,
        "own": next((r for r in race["standings"] if seat and r["player"] == seat.player), None),
        "began": summary.race.starts_at,
        "variant_name": OPTIONS["variant"][race["variant"]].name,
        "taken": sum(row["kind"] != SeatKind.GHOST for row in race["standings"]),
    }
