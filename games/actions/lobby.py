"""Making a race, and all that happens before it starts."""

from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from emperor_site.refusals import Invalid, NotHost, NotSeated, RaceFull, RaceStarted
from games.engine import InvalidSeed, secret_seed
from games.models import Deal, Race, RaceStatus, Seat

from .lifecycle import cancel, count_down, lock_race, save


@transaction.atomic
def create_race(host: User, *, seed: object = None, **settings: Any) -> Race:
    """A race in its lobby, with the host seated. `settings` are among `Race.SETTINGS`."""
    race = Race(host=host, seed_chosen=seed is not None, **settings)
    _check_settings(race)
    try:
        race.deal = Deal.of(secret_seed() if seed is None else seed)
    except InvalidSeed as error:
        raise Invalid.of_fields({"seed": [str(error)]}) from None
    race.deal.save()
    race.save()
    _seat(race, host)
    return race


@transaction.atomic
def join_race(code: str, user: User) -> Race:
    race, _ = lock_race(code)
    if race.seating.filter(user=user).exists():
        return race
    _require_lobby(race)
    if race.seating.count() >= race.seats:
        raise RaceFull
    _seat(race, user)
    return save(race)


@transaction.atomic
def leave_race(code: str, user: User) -> Race:
    race, now = lock_race(code)
    _require_lobby(race)
    seat_of(race, user).delete()
    if (first := race.seating.first()) is None:
        cancel(race, now)
    elif race.host_id == user.pk:
        race.host_id = first.user_id
    _start_if_all_ready(race, now)
    return save(race)


@transaction.atomic
def set_ready(code: str, user: User, ready: bool) -> Race:
    race, now = lock_race(code)
    _require_lobby(race)
    seat = seat_of(race, user)
    if seat.ready == ready:
        return race
    seat.ready = ready
    seat.save(update_fields=["ready"])
    _start_if_all_ready(race, now)
    return save(race)


@transaction.atomic
def start_race(code: str, user: User) -> Race:
    race, now = lock_race(code)
    _require_lobby(race)
    if race.host_id != user.pk:
        raise NotHost("Only the host can start the race.")
    count_down(race, now)
    return save(race)


def seat_of(race: Race, user: User) -> Seat:
    if seat := race.seating.select_related("game").filter(user=user).first():
        return seat
    raise NotSeated


def _seat(race: Race, user: User) -> None:
    Seat.objects.create(race=race, user=user, player=user.player, name=user.name, kind=user.kind)


def _check_settings(race: Race) -> None:
    others = {field.name for field in Race._meta.fields} - set(Race.SETTINGS)
    try:
        race.full_clean(exclude=others)
    except ValidationError as error:
        raise Invalid.of(error) from None


def _require_lobby(race: Race) -> None:
    if race.status != RaceStatus.LOBBY:
        raise RaceStarted("" if race.finished_at is None else "That race is over.")


def _start_if_all_ready(race: Race, now: datetime) -> None:
    ready = race.seating.values_list("ready", flat=True)
    if len(ready) >= 2 and all(ready):
        count_down(race, now)
