"""Making a race, and all that happens before it starts."""

from datetime import datetime
from typing import Any

from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from emperor_site import limits
from emperor_site.refusals import Invalid, NotFound, RaceFull, RaceStarted, RateLimited
from games.engine import InvalidSeed, secret_seed
from games.models import Deal, Race, RaceStatus, Seat

from .lifecycle import cancel, count_down, lock_race, open_lobby, save
from .seating import give_seat, replace_absent_host, require_host, seat_of


@transaction.atomic
def create_race(host: User, *, seed: object = None, **settings: Any) -> Race:
    """A race in its lobby, with the host seated. `settings` are among `Race.SETTINGS`."""
    race, now = Race(host=host, **settings), timezone.now()
    _check_settings(race)
    _check_quota(race, host)
    _deal(race, seed)
    open_lobby(race, now)
    race.save()
    give_seat(race, host, now)
    return race


@transaction.atomic
def change_settings(code: str, user: User, **settings: Any) -> Race:
    """Change some of `Race.SETTINGS`, or the `seed`. Nobody stays ready for other rules."""
    race, now = _lock_lobby(code)
    require_host(race, user, now)
    old_deal, before = race.deal, race.settings
    if "seed" in settings:
        _deal(race, settings.pop("seed"))
    for name, value in settings.items():
        setattr(race, name, value)
    _check_settings(race)
    if (seated := race.seating.count()) > race.seats:
        raise Invalid.of_fields({"seats": [f"{seated} are seated. Remove a player first."]})
    if race.settings != before or race.deal.seed != old_deal.seed:
        race.seating.update(ready=False)
    open_lobby(race, now)
    save(race)
    if race.deal != old_deal:
        old_deal.delete()
    return race


@transaction.atomic
def join_race(code: str, user: User) -> Race:
    race, now = lock_race(code)
    if race.seating.filter(user=user).exists():
        return race
    _require_lobby(race)
    if race.seating.count() >= race.seats:
        raise RaceFull
    give_seat(race, user, now)
    return save(race)


@transaction.atomic
def leave_race(code: str, user: User) -> Race:
    race, now = _lock_lobby(code)
    return _free(race, seat_of(race, user), now)


@transaction.atomic
def remove_player(code: str, user: User, player: str) -> Race:
    race, now = _lock_lobby(code)
    require_host(race, user, now)
    if (seat := race.seating.filter(player=player).first()) is None:
        raise NotFound("That player has no seat in this race.")
    return _free(race, seat, now)


@transaction.atomic
def set_ready(code: str, user: User, ready: bool) -> Race:
    race, now = _lock_lobby(code)
    seat = seat_of(race, user)
    if seat.ready == ready:
        return race
    seat.ready, seat.seen_at = ready, now
    seat.save(update_fields=["ready", "seen_at"])
    _start_if_all_ready(race, now)
    return save(race)


@transaction.atomic
def start_race(code: str, user: User) -> Race:
    race, now = _lock_lobby(code)
    require_host(race, user, now)
    count_down(race, now)
    return save(race)


def _lock_lobby(code: str) -> tuple[Race, datetime]:
    race, now = lock_race(code)
    _require_lobby(race)
    return race, now


def _require_lobby(race: Race) -> None:
    if race.status != RaceStatus.LOBBY:
        raise RaceStarted("That race is over." if race.is_over else "")


def _free(race: Race, seat: Seat, now: datetime) -> Race:
    seat.delete()
    if race.seating.exclude(user=None).exists():
        replace_absent_host(race, now)
        _start_if_all_ready(race, now)
    else:
        cancel(race, now)
    return save(race)


def _start_if_all_ready(race: Race, now: datetime) -> None:
    ready = race.seating.values_list("ready", flat=True)
    if len(ready) >= 2 and all(ready):
        count_down(race, now)


def _deal(race: Race, seed: object) -> None:
    if seed is None and race.pk and not race.seed_chosen:
        return  # its seed is a secret one already
    try:
        deal = Deal.of(secret_seed() if seed is None else seed)
    except InvalidSeed as error:
        raise Invalid.of_fields({"seed": [str(error)]}) from None
    deal.save()
    race.deal, race.seed_chosen = deal, seed is not None


def _check_settings(race: Race) -> None:
    others = {field.name for field in Race._meta.fields} - set(Race.SETTINGS)
    try:
        race.full_clean(exclude=others)
    except ValidationError as error:
        raise Invalid.of(error) from None


def _check_quota(race: Race, host: User) -> None:
    # Games for one are left open for weeks, and crowd nobody.
    hosted = Race.objects.filter(host=host, seats__gt=1).exclude(due_at=None)
    if site.THROTTLE and race.seats > 1 and hosted.count() >= limits.OPEN_RACES:
        message = f"You are hosting {limits.OPEN_RACES} races. Leave or finish one first."
        raise RateLimited(message, retry_after=60)
    limits.NEW_RACES.spend(host.pk)
