"""Joining a quick race, and fitting its lobby to those who have.

People and programs each have a `Gathering` row, which is locked first, so each have one open lobby.
A function that takes a race gets it locked, and its caller saves it.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.features.ladder.field import bots_for, format_for
from games.features.ladder.queries import skills_of
from games.features.ladder.rating import Skill
from games.models import Gathering, LadderChange, Race, RaceStatus, Seat
from games.models.race import OpenTo
from games.races.bots import seat_bot
from games.races.dealing import deal, give_back
from games.races.front_page import QUICK_COUNTDOWN
from games.races.lobby import join_race
from games.races.locking import lock_and_advance_all
from games.races.settings import create_race

LOBBY_TIME, LOBBY_TIME_ALONE = timedelta(seconds=15), timedelta(seconds=3)
JUST_NOW = timedelta(seconds=30)
SEATS = 6
SETTINGS: dict[str, Any] = {
    "seats": SEATS,
    "listed": True,
    "countdown": QUICK_COUNTDOWN,
    "idle_limit": 60,
}
_GATHERINGS = {OpenTo.PEOPLE: 1, OpenTo.PROGRAMS: 2}
_LATEST_RESULTS = 100  # enough that a crowd of programs does not hide a person's


@transaction.atomic
def join_quick_race(user: User) -> Race:
    """The user's unfinished quick race, or else a seat in the one whose lobby is open."""
    open_to = OpenTo.those_like(user)
    gathering, _ = Gathering.objects.select_for_update().get_or_create(pk=_GATHERINGS[open_to])
    own = list(_unfinished_games(user).values_list("race__code", flat=True))
    races, now = lock_and_advance_all({gathering.code, *own})
    if own and (seat := _unfinished_games(user).first()):  # advancing may have ended it
        return seat.race
    newest = races.get(gathering.code)
    if newest and newest.status == RaceStatus.LOBBY and not newest.is_full:
        return join_race(newest.code, user)
    wait = LOBBY_TIME if _expects_company(user, newest, now) else LOBBY_TIME_ALONE
    settings = SETTINGS | format_for(skills_of([user.pk]).values())
    race = create_race(user, hostless=True, open_to=open_to, gathers_until=now + wait, **settings)
    gathering.code = race.code
    gathering.save()
    return race


def _unfinished_games(user: User) -> QuerySet[Seat]:
    quick = user.seats.filter(race__gathers_until__isnull=False, race__finished_at=None)
    return quick.unfinished()


def _expects_company(user: User, newest: Race | None, now: datetime) -> bool:
    """Whether a lobby has just filled, or someone else has just finished and may race again."""
    if newest and newest.created_at > now - JUST_NOW and newest.is_full:
        return True
    latest = LadderChange.objects.order_by("-pk").values("seat")[:_LATEST_RESULTS]
    stayed = Seat.objects.filter(pk__in=latest, program=user.program, game__stop_reason="")
    return stayed.filter(race__finished_at__gt=now - JUST_NOW).exclude(user=user).exists()


def wait_for_more(race: Race) -> None:
    """Where two have come at once, a third may follow. A lobby that maintenance holds stays so."""
    if race.due_at:
        race.due_at = race.gathers_until = max(race.due_at, race.created_at + LOBBY_TIME)


def suit_format_to_people(race: Race) -> None:
    settings = format_for(_skills_in(race))
    if settings.items() <= race.settings.items():
        return
    for name, value in settings.items():
        setattr(race, name, value)
    if race.deal:
        give_back(race.deal)
    deal(race, None, for_programs=race.open_to == OpenTo.PROGRAMS)


def fill_with_bots(race: Race) -> None:
    for level in bots_for(_skills_in(race)):
        seat_bot(race, level)


def _skills_in(race: Race) -> list[Skill]:
    return list(skills_of(race.seating.values_list("user", flat=True)).values())
