"""Taking and leaving seats, and getting the race started."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import NotAllowed, NotFound, RaceFull, RaceStarted
from games.models import Exclusion, Race, RaceStatus, Seat, SeatKind
from games.models.race import chain_of

from .lifecycle import cancel, count_down
from .locking import lock_race, lock_races
from .news import save
from .presence import replace_absent_host
from .reading import settled_race
from .seating import (
    give_seat,
    lacks_regulars,
    person_in,
    regulars_of,
    require_host,
    require_regulars,
    require_welcome,
    rivals,
    seat_of,
    with_later_races,
)


@transaction.atomic
def join_race(code: str, user: User) -> Race:
    race, now = lock_race(code)
    if race.seating.filter(user=user).exists():
        return race
    require_welcome(race, user)
    _require_lobby(race)
    _make_way(race, user)
    require_room(race)
    give_seat(race, user, now)
    return save(race)


@transaction.atomic
def leave_race(code: str, user: User) -> Race:
    race, now = lock_lobby(code)
    seat = seat_of(race, user)
    if user.pk == race.owner_id:
        race.owner = None
    return free_seat(race, seat, now)


@transaction.atomic
def remove_player(code: str, user: User, player: str, keep_out: bool = False) -> Race:
    """Free someone's seat in the lobby. Keeping out works at any time, but ends no game."""
    race, now = lock_race(code) if keep_out else lock_lobby(code)
    require_host(race, user, now)
    person = person_in(race, player)
    if not (isinstance(person, Seat) or (keep_out and person and person.user)):
        raise NotFound("That player has no seat in this race.")
    if person.user == user:
        return leave_race(code, user)
    if person.user and person.user_id == race.owner_id:
        raise NotAllowed(f"{person.name} made this race, and cannot be removed.")
    if not (keep_out and person.user):
        _require_lobby(race)
        return free_seat(race, race.seating.get(pk=person.pk), now)
    require_regulars(race, user)
    for one in with_later_races(race, user):
        _keep_out(one, person.user, now)
    return race


def _keep_out(race: Race, user: User, now: datetime) -> None:
    if user.pk == race.owner_id:
        return
    race.kept_out.get_or_create(user=user, defaults=Exclusion.fields_for(user))
    race.awaited.filter(user=user).delete()
    race.queue.filter(user=user).delete()
    if race.status == RaceStatus.LOBBY and (seat := race.seating.filter(user=user).first()):
        free_seat(race, seat, now)
    else:
        save(race)


@transaction.atomic
def let_in(code: str, user: User, player: str) -> Race:
    """Stop keeping someone out, of any race of the chain. For anyone else, it changes nothing."""
    unlocked = settled_race(code)
    barred = chain_of(unlocked).filter(kept_out__player=player).values_list("code", flat=True)
    races, now = lock_races([unlocked.code, *barred])
    race = races[unlocked.code]
    require_host(race, user, now)
    require_regulars(race, user)
    for one in races.values():
        one.kept_out.filter(player=player).delete()
        save(one)
    return race


@transaction.atomic
def set_ready(code: str, user: User, ready: bool) -> Race:
    race, now = lock_lobby(code)
    seat = seat_of(race, user)
    if seat.ready == ready:
        return race
    seat.ready, seat.seen_at = ready, now
    seat.save(update_fields=["ready", "seen_at"])
    if _all_ready(race):
        count_down(race, now)
    return save(race)


@transaction.atomic
def start_race(code: str, user: User) -> Race:
    race, now = lock_lobby(code)
    require_host(race, user, now)
    require_regulars(race, user)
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
    """In a rematch, a regular comes before those who are new, as host too, and before bots."""
    regulars = regulars_of(race) if race.series else set()
    if user.pk not in regulars:
        return
    newcomers = [seat for seat in race.seating.exclude(user=None) if seat.user_id not in regulars]
    yielding = newcomers or list(race.seating.filter(kind=SeatKind.BOT))
    if yielding and rivals(race).count() >= race.seats:
        yielding[-1].delete()
    if race.host_id in (seat.user_id for seat in newcomers):
        race.host = user


def _require_lobby(race: Race) -> None:
    if race.status != RaceStatus.LOBBY:
        raise RaceStarted("That race is over." if race.is_over else "")


def free_seat(race: Race, seat: Seat, now: datetime) -> Race:
    seat.delete()
    if race.seating.exclude(user=None).exists():
        replace_absent_host(race, now)
        start_if_all_ready(race, now)
    else:
        cancel(race, now)
    return save(race)


def start_if_all_ready(race: Race, now: datetime) -> None:
    """After a change of seats. Only Ready and Start, on purpose, leave an awaited player behind."""
    is_room = rivals(race).count() < race.seats
    if _all_ready(race) and not (is_room and race.awaited.exists()):
        count_down(race, now)


def _all_ready(race: Race) -> bool:
    ready = rivals(race).values_list("ready", flat=True)
    return len(ready) >= 2 and all(ready) and not lacks_regulars(race)
