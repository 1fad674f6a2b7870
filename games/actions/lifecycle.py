"""A race's way from lobby to result, and the lock under which it takes each step.

Start and deadline are columns. Whoever locks a race first settles what is due, so it makes no
difference to a result whether the clock, a move or a reader comes by first, or how late.
"""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.models import Game, GameStatus, Race, RaceStatus
from games.state import NoSuchRace, RaceState, load_race

from .news import News, announce

logger = logging.getLogger(__name__)

AFTER_FIRST_WIN = timedelta(minutes=3)
IDLE_GAME = timedelta(days=30)
IDLE_LOBBY, IDLE_LISTED_LOBBY = timedelta(hours=12), timedelta(minutes=15)
_SETTLED_AT_ONCE = 50


def lock_races(codes: Collection[str]) -> tuple[dict[str, Race], datetime]:
    """The races, settled and locked until the transaction ends, and the time of it."""
    # In order of id, so that two transactions never wait for each other.
    races = list(Race.objects.select_for_update().filter(code__in=codes).order_by("id"))
    now = timezone.now()
    for race in races:
        if race.is_due(now):
            _settle(race, now)
            save(race)
    return {race.code: race for race in races}, now


def lock_race(code: str) -> tuple[Race, datetime]:
    races, now = lock_races([Race.tidy_code(code)])
    if not races:
        raise NoSuchRace
    return races.popitem()[1], now


def save(race: Race) -> Race:
    """Store and announce a change to a locked race, or to its seats or its games' statuses."""
    race.version += 1
    race.save()
    announce(News(race.code, race.version))
    return race


def current_race(code: str) -> RaceState:
    """The race as it stands now."""
    state = load_race(code)
    if state.race.is_due(timezone.now()):
        with transaction.atomic():
            lock_race(code)
        return load_race(code)
    return state


def settle_due_races() -> datetime | None:
    """Start and end the races whose time has come. Returns when the next is due."""
    waiting = Race.objects.exclude(due_at=None).order_by("due_at")
    due = waiting.filter(due_at__lte=timezone.now()).values_list("code", flat=True)
    if codes := list(due[:_SETTLED_AT_ONCE]):
        with transaction.atomic():
            lock_races(codes)
    return waiting.values_list("due_at", flat=True).first()


def open_lobby(race: Race, last_seen: datetime) -> None:
    race.due_at = last_seen + (IDLE_LISTED_LOBBY if race.listed else IDLE_LOBBY)


def count_down(race: Race, now: datetime) -> None:
    race.status = RaceStatus.COUNTDOWN
    # Whole milliseconds, as clients are told them.
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    race.starts_at = race.due_at = now + timedelta(seconds=race.countdown)
    if race.time_limit is not None:
        race.ends_at = race.starts_at + timedelta(seconds=race.time_limit)
    _settle(race, now)


def end_game(race: Race, game: Game, status: str, now: datetime) -> None:
    game.status = status
    game.save()
    if not race.games.filter(status=GameStatus.PLAYING).exists():
        _close(race, RaceStatus.FINISHED, now)
    elif status == GameStatus.WON and race.ends_at:
        race.ends_at = race.due_at = min(race.ends_at, now + AFTER_FIRST_WIN)


def cancel(race: Race, now: datetime) -> None:
    _close(race, RaceStatus.CANCELLED, now)


def _settle(race: Race, now: datetime) -> None:
    if race.status == RaceStatus.LOBBY:
        open_lobby(race, race.seating.aggregate(at=Max("seen_at"))["at"] or race.created_at)
        if race.is_due(now):
            cancel(race, now)
    if race.status == RaceStatus.COUNTDOWN and race.is_due(now):
        race.status = RaceStatus.RUNNING
        _log(race)
        for seat in race.seating.all():
            seat.game = Game.objects.create(race=race)
            seat.save(update_fields=["game"])
    if race.status == RaceStatus.RUNNING:
        race.due_at = race.ends_at or _last_move(race) + IDLE_GAME
        if race.is_due(now):
            race.games.filter(status=GameStatus.PLAYING).update(status=GameStatus.TIMED_OUT)
            _close(race, RaceStatus.FINISHED, race.due_at)


def _last_move(race: Race) -> datetime:
    assert race.starts_at
    return race.starts_at + timedelta(milliseconds=race.games.aggregate(ms=Max("ms"))["ms"])


def _close(race: Race, status: RaceStatus, at: datetime) -> None:
    race.status, race.finished_at, race.due_at = status, at, None
    _log(race)


def _log(race: Race) -> None:
    # By id, because a race's code lets its reader in.
    transaction.on_commit(partial(logger.info, "Race %d is %s.", race.pk, race.status))
