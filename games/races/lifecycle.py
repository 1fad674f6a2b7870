"""A race's way from lobby to result, and the lock under which it takes each step.

The start, the deadline and a bot's moves all have their times stored. Whoever locks a race first
settles what is due, so it makes no difference to a result whether the clock, a move or a reader
comes by first, or how late.
"""

import logging
import math
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Max

from games.models import Daily, GameStatus, Race, RaceStatus, Script
from games.models.game import counts_as_dealt
from games.moderation.hooks import _flag_if_inhuman
from games.players.bests import _note_records
from games.ratings.actions import rate

from .dealing import give_back
from .scripts import perform

logger = logging.getLogger(__name__)

AFTER_FIRST_WIN = timedelta(minutes=3)
IDLE_GAME = timedelta(days=30)
IDLE_LOBBY, IDLE_LISTED_LOBBY = timedelta(hours=12), timedelta(minutes=15)


def open_lobby(race: Race, last_seen: datetime) -> None:
    race.due_at = last_seen + (IDLE_LISTED_LOBBY if race.listed else IDLE_LOBBY)


def count_down(race: Race, now: datetime) -> None:
    """Without a deal, the race waits. Whoever brings one calls this again."""
    race.status, race.due_at = RaceStatus.COUNTDOWN, None
    if race.deal_id is None:
        return
    # Whole milliseconds, as clients are told them.
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    race.starts_at = race.due_at = now + timedelta(seconds=race.countdown)
    if race.time_limit is not None:
        race.ends_at = race.starts_at + timedelta(seconds=race.time_limit)
    if race.is_daily_try:  # one that runs past midnight keeps the deal secret until it ends
        ending_sooner = Daily.objects.filter(races=race, sealed_until__lt=race.ends_at)
        ending_sooner.update(sealed_until=race.ends_at)
    Script.objects.bulk_create(Script(seat=seat) for seat in race.seating.exclude(level=""))
    _settle(race, now)


def after_ending(race: Race, now: datetime, *, won: bool) -> None:
    """What follows when a person's game has ended."""
    if won and race.ends_at:
        race.ends_at = min(race.ends_at, now + AFTER_FIRST_WIN)
    run(race, now)


def run(race: Race, now: datetime) -> bool:
    """Bring a running race up to `now`. Returns whether a game's status, or its own, changed."""
    deadline = race.ends_at or _last_move(race) + IDLE_GAME
    playing = race.games.filter(status=GameStatus.PLAYING)
    # When only bots and ghosts are left, they play out their time at once.
    only_scripts = not playing.filter(seats__script=None).exists()
    last_ms = race.clock(race.ends_at) - 1 if race.ends_at else math.inf
    next_ms, changed = perform(race, last_ms if only_scripts else min(last_ms, race.clock(now)))

    if now >= deadline or (
        only_scripts and not playing.filter(seats__script__moves__isnull=True).exists()
    ):
        playing.update(status=GameStatus.TIMED_OUT, ended_ms=race.clock(deadline))
        _close(race, RaceStatus.FINISHED, min(now, deadline))
        conclude(race)
        return True
    race.due_at = deadline if next_ms is None else min(deadline, race.time_at(next_ms))
    return changed


def cancel(race: Race, now: datetime) -> None:
    if race.status == RaceStatus.LOBBY and race.winnable and race.deal and not race.daily_id:
        give_back(race.deal)
        race.deal = None
    race.games.update(status=GameStatus.VOIDED)
    _close(race, RaceStatus.CANCELLED, now)


def _settle(race: Race, now: datetime) -> bool:
    """Returns whether there is more to announce than moves."""
    before = race.status
    if race.status == RaceStatus.LOBBY:
        open_lobby(race, race.seating.aggregate(at=Max("seen_at"))["at"] or race.created_at)
        if race.is_due(now):
            cancel(race, now)
    if race.status == RaceStatus.COUNTDOWN and race.is_due(now):
        _start(race)
    return (race.status == RaceStatus.RUNNING and run(race, now)) or race.status != before


def _start(race: Race) -> None:
    race.status = RaceStatus.RUNNING
    new_game = partial(race.games.create, **counts_as_dealt(race))
    shared = new_game() if race.together else None
    for seat in race.seating.all():
        seat.game = (shared if seat.is_person else None) or new_game()
        seat.save(update_fields=["game"])
    _log(race)


def _last_move(race: Race) -> datetime:
    return race.time_at(race.games.aggregate(ms=Max("ms"))["ms"])


def _close(race: Race, status: RaceStatus, at: datetime) -> None:
    race.status, race.finished_at, race.due_at = status, at, None
    Script.objects.filter(seat__race=race).delete()
    _log(race)


def _log(race: Race) -> None:
    # By id, because a race's code lets its reader in.
    transaction.on_commit(partial(logger.info, "Race %d is %s.", race.pk, race.status))


def conclude(race: Race) -> None:
    """Called once, by the transaction that finishes the race."""
    seats = [seat for seat in race.seating.select_related("game") if seat.is_person]
    if race.sets_records:
        for seat in seats:
            _note_records(race, seat)
    if race.rated:
        rate(race, seats)
    if not race.together:
        for seat in seats:
            _flag_if_inhuman(seat)
