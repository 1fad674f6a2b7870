"""Joining a quick race. The one `Gathering` row is locked first, so only one lobby is open."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import Gathering, Race, RaceStatus, Seat
from games.races.formats import GENTLE
from games.races.front_page import QUICK_COUNTDOWN
from games.races.lobby import join_race
from games.races.locking import lock_and_advance_all
from games.races.settings import create_race

LOBBY_TIME = timedelta(seconds=15)
SETTINGS: dict[str, Any] = {
    **GENTLE,
    "seats": 6,
    "listed": True,
    "countdown": QUICK_COUNTDOWN,
    "idle_limit": 60,
}


@transaction.atomic
def join_quick_race(user: User) -> Race:
    """The user's unfinished quick race, or else a seat in the one whose lobby is open."""
    gathering, _ = Gathering.objects.select_for_update().get_or_create(pk=1)
    own = _unfinished_games(user).values_list("race__code", flat=True)
    races, now = lock_and_advance_all({gathering.code, *own})
    if seat := _unfinished_games(user).first():  # read again, as advancing may have ended it
        return seat.race
    if (race := races.get(gathering.code)) and race.status == RaceStatus.LOBBY and not race.is_full:
        return join_race(race.code, user)
    race = create_race(user, hostless=True, gathers_until=now + LOBBY_TIME, **SETTINGS)
    gathering.code = race.code
    gathering.save()
    return race


def _unfinished_games(user: User) -> QuerySet[Seat]:
    quick = user.seats.filter(race__gathers_until__isnull=False, race__finished_at=None)
    return quick.unfinished()
