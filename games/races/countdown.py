"""A countdown's times, and its one wait for seated players who are still connecting.

It waits with `LAST_SECONDS` to go, and pages hold that number meanwhile. `starts_at` is then the
latest that the race can start, and comes forward once everyone is there.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction

from games.models import Race, Seat, Socket

from .attendance import AWAY_AFTER
from .changes import save_and_announce
from .seal import seal_daily_deal

LAST_SECONDS = 2
LONGEST_WAIT = timedelta(seconds=5)
_LOOK_EVERY = timedelta(seconds=0.5)


def set_times(race: Race, now: datetime) -> None:
    """Heats have one start, so none waits for its own players: all take the longest wait."""
    _start_at(race, now + timedelta(seconds=race.countdown))
    if race.countdown and race.is_heat:
        _start_at(race, race.time_at(0) + LONGEST_WAIT)
    elif race.countdown and _is_anyone_connecting(race, now):
        race.due_at = race.time_at(0) - _last_part(race)


def wait_for_players(race: Race, now: datetime) -> None:
    """For a locked race that is due before its start: begin the wait, keep it up, or end it."""
    was_waiting, last_part = race.waits_for_players, _last_part(race)
    may_wait = now < race.time_at(0) - last_part if was_waiting else not _seats_a_poller(race)
    race.waits_for_players = may_wait and _is_anyone_connecting(race, now)
    if race.waits_for_players:
        if not was_waiting:
            _start_at(race, race.time_at(0) + LONGEST_WAIT)
        race.due_at = now + _LOOK_EVERY
    else:
        _start_at(race, min(race.time_at(0), now + last_part))
    if race.waits_for_players == was_waiting:
        race.save(update_fields=["due_at"])
    else:
        save_and_announce(race)


@transaction.atomic
def note_sockets_opened(seat_ids: Collection[int]) -> set[int]:
    """Returns the seats that were noted. No race is locked, so waiting for one could deadlock."""
    free = Seat.objects.filter(pk__in=seat_ids).select_for_update(skip_locked=True)
    noted = set(free.values_list("pk", flat=True))
    Seat.objects.filter(pk__in=noted).update(socket=Socket.OPENED)
    return noted


def _is_anyone_connecting(race: Race, now: datetime) -> bool:
    """Whoever was already away when the countdown began is not coming."""
    since = now - timedelta(seconds=race.countdown) - LONGEST_WAIT - AWAY_AFTER
    return race.seating.filter(socket=Socket.EXPECTED, seen_at__gt=since).exists()


def _seats_a_poller(race: Race) -> bool:
    """An API client with no socket may sleep until `starts_at`, and cannot hear of a new one."""
    return race.seating.filter(socket=Socket.NONE, user__tokens__isnull=False).exists()


def _last_part(race: Race) -> timedelta:
    return timedelta(seconds=min(race.countdown, LAST_SECONDS))


def _start_at(race: Race, at: datetime) -> None:
    at = at.replace(microsecond=at.microsecond // 1000 * 1000)  # clients get milliseconds
    race.starts_at = race.due_at = at
    if race.time_limit is not None:
        race.ends_at = at + timedelta(seconds=race.time_limit)
    if race.daily_id:
        seal_daily_deal(race)
