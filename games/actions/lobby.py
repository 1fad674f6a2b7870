"""Taking and leaving seats, and getting the race started."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from emperor_site.refusals import NotFound, RaceFull, RaceStarted
from games.models import Race, RaceStatus, Seat

from .lifecycle import cancel, count_down, lock_race, save
from .seating import give_seat, replace_absent_host, require_host, rivals, seat_of


@transaction.atomic
def join_race(code: str, user: User) -> Race:
    race, now = lock_race(code)
    if race.seating.filter(user=user).exists():
        return race
    _require_lobby(race)
    _make_way(race, user)
    require_room(race)
    give_seat(race, user, now)
    return save(race)


@transaction.atomic
def leave_race(code: str, user: User) -> Race:
    race, now = lock_lobby(code)
    return _free(race, seat_of(race, user), now)


@transaction.atomic
def remove_player(code: str, user: User, player: str) -> Race:
    race, now = lock_lobby(code)
    require_host(race, user, now)
    if (seat := race.seating.filter(player=player).first()) is None:
        raise NotFound("That player has no seat in this race.")
    return _free(race, seat, now)


@transaction.atomic
def set_ready(code: str, user: User, ready: bool) -> Race:
    race, now = lock_lobby(code)
    seat = seat_of(race, user)
    if seat.ready == ready:
        return race
    seat.ready, seat.seen_at = ready, now
    seat.save(update_fields=["ready", "seen_at"])
    start_if_all_ready(race, now)
    return save(race)


@transaction.atomic
def start_race(code: str, user: User) -> Race:
    race, now = lock_lobby(code)
    require_host(race, user, now)
    count_down(race, now)
    return save(race)


def lock_lobby(code: str) -> tuple[Race, datetime]:
    race, now = lock_race(code)
    _require_lobby(race)
    return race, now


def require_room(race: Race) -> None:
    if rivals(race).count() >= race.seats:
        raise RaceFull


def _make_way(race: Race, user: User) -> None:
    """In a rematch, a player of the last race comes before those who are new, as host too."""
    veterans = set(Seat.objects.filter(race__rematch=race).values_list("user", flat=True))
    if user.pk not in veterans:
        return
    newcomers = [seat for seat in race.seating.exclude(user=None) if seat.user_id not in veterans]
    if newcomers and rivals(race).count() >= race.seats:
        newcomers[-1].delete()
    if race.host_id in (seat.user_id for seat in newcomers):
        race.host = user


def _require_lobby(race: Race) -> None:
    if race.status != RaceStatus.LOBBY:
        raise RaceStarted("That race is over." if race.is_over else "")


def _free(race: Race, seat: Seat, now: datetime) -> Race:
    seat.delete()
    if race.seating.exclude(user=None).exists():
        replace_absent_host(race, now)
        start_if_all_ready(race, now)
    else:
        cancel(race, now)
    return save(race)


def start_if_all_ready(race: Race, now: datetime) -> None:
    ready = rivals(race).values_list("ready", flat=True)
    if len(ready) >= 2 and all(ready):
        count_down(race, now)
