"""Carrying on with the lobbies and rounds that have waited for maintenance to end."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q

from emperor_site.common import steady
from games.features.events.lifecycle import WAIT_AFTER_RESTART
from games.features.events.locking import lock_event, save_event
from games.features.events.schedule import is_missed
from games.features.quick.actions import LOBBY_TIME
from games.models import Event, Maintenance, Race, RaceStatus
from games.races import attendance, heartbeat, maintenance
from games.races.changes import save_and_announce
from games.races.lifecycle import keep_lobby_open
from games.races.lobby import all_ready, free_seat, start_if_all_ready
from games.races.locking import lock_and_advance_all

WAIT_FOR_ENTRANTS = timedelta(seconds=30)


def steps_to_resume() -> list[Callable[[], None]]:
    """Each is a short transaction, which any worker may repeat. Usually there are none."""
    state = maintenance.current()
    if state.is_on or not state.is_holding:
        return []
    heartbeat.give_back_lost_time()
    restarted_at = heartbeat.resumed_at()
    rounds_at = max(filter(None, [state.switched_at, restarted_at])) + WAIT_FOR_ENTRANTS
    events = Event.objects.filter(Q(due_at__lt=rounds_at) | Q(waits_until__isnull=False))
    steps: list[Callable[[], None]] = [
        partial(_resume_event, code, rounds_at) for code in events.values_list("code", flat=True)
    ]
    if restarted_at and steady.now() < restarted_at + WAIT_AFTER_RESTART:
        return steps  # it is not yet known who is in the lobbies
    lobbies = Race.objects.filter(status=RaceStatus.LOBBY)
    held = lobbies.filter(Q(due_at=None) | ~Q(seating__ready=False))
    steps += [partial(_resume_lobby, code) for code in held.values_list("code", flat=True)]
    return [*steps, partial(_stop_holding, state)]


@transaction.atomic
def _resume_lobby(code: str) -> None:
    """Nobody's clock starts while they are away, because of a button that they pressed long ago."""
    races, now = lock_and_advance_all([code])
    if not (race := races.get(code)) or race.status != RaceStatus.LOBBY:
        return
    people = race.seating.exclude(user=None)
    away = [seat for seat in people if attendance.is_away(seat.seen_at, now)]
    if race.is_quick and race.due_at is None:
        race.gathers_until = now + LOBBY_TIME
        keep_lobby_open(race, now)
        people.update(ready=False)
        for seat in away:
            free_seat(race, seat, now)
        save_and_announce(race)
    elif all_ready(race):
        people.filter(pk__in=[seat.pk for seat in away]).update(ready=False)
        start_if_all_ready(race, now)
        save_and_announce(race)


@transaction.atomic
def _resume_event(code: str, at: datetime) -> None:
    """A round that waited for anybody gets its whole hour again. A missed evening stays missed."""
    event = lock_event(code)
    has_waited = event.waits_until or (event.due_at and event.due_at < at)
    if has_waited and not is_missed(event, steady.now()):
        event.due_at, event.waits_until = at, None
        save_event(event)


def _stop_holding(ended: Maintenance) -> None:
    Maintenance.objects.filter(switched_at=ended.switched_at, is_on=False).update(is_holding=False)
