"""A race's life: lobby, countdown, running, and then finished or cancelled.

Each step takes a locked race, and saves it. All deadlines are stored, and `due_at` is the next one,
so a result does not depend on which request or worker takes a step, or how late.
"""

import logging
from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial
from itertools import chain

from django.db import transaction
from django.db.models import Max
from django.db.models.expressions import RawSQL

from emperor_site.common.database import insert
from emperor_site.common.refusals import UnderMaintenance
from games.models import Game, GameStatus, Race, RaceStatus, Round, Script, Seat, Watch
from games.models.game import Tally
from games.models.seat import PEOPLE

from . import maintenance
from .attendance import NO_SHOW_MS, stop_no_shows
from .bots import give_bots_scripts
from .changes import save_and_announce
from .countdown import set_times, wait_for_players
from .dealing import give_back
from .idle import has_idle_limit, stop_if_idle
from .lost_time import are_returning
from .pending import pending_moves
from .scripts import play_scripts
from .seal import note_if_deal_was_known
from .signals import (
    quick_lobby_closing,
    quick_race_finished,
    race_ended,
    race_finished,
    rated_race_finished,
)

logger = logging.getLogger(__name__)

LONGEST_WAIT_FOR_MOVES = timedelta(seconds=5)  # after the deadline, for those that came before it
IDLE_GAME = timedelta(days=30)
IDLE_LOBBY, IDLE_LISTED_LOBBY = timedelta(hours=12), timedelta(minutes=15)


def advance_race(race: Race, now: datetime) -> bool:
    """Take every step whose time has come. Returns whether more scripted moves are due."""
    if race.status == RaceStatus.LOBBY and not race.is_quick:
        cancel_if_idle(race, now)
    if race.status == RaceStatus.LOBBY and race.is_quick and race.is_due(now):
        start_or_hold(race, now)
    if race.status == RaceStatus.COUNTDOWN and race.is_due(now):
        if now < race.time_at(0):
            wait_for_players(race, now)
        else:
            start_games(race)
    return race.status == RaceStatus.RUNNING and play_until(race, now)


def start_or_hold(race: Race, now: datetime) -> None:
    """For a lobby that starts by itself. During maintenance it waits, and is resumed afterwards."""
    try:
        start_countdown(race, now)
    except UnderMaintenance:
        if race.is_quick:
            race.due_at = None
            race.save(update_fields=["due_at"])


def start_countdown(race: Race, now: datetime) -> None:
    """Every race starts here. Without a deal it waits, and this is called again once it has one."""
    if race.status == RaceStatus.LOBBY:
        maintenance.require_off()
    race.due_at = None
    if race.status == RaceStatus.LOBBY and race.is_quick:
        quick_lobby_closing.send(Race, race=race)
    if race.deal_id:
        set_times(race, now)
        give_bots_scripts(race)
    _enter(race, RaceStatus.COUNTDOWN)
    advance_race(race, now)


def start_games(race: Race) -> None:
    """Without models, which take several times as long, while a hall waits for its boards."""
    boards: defaultdict[int | None, list[int]] = defaultdict(list)  # the seats at each
    for seat, kind in race.seating.values_list("pk", "kind"):
        is_shared = race.together and kind in PEOPLE
        boards[None if is_shared else seat].append(seat)
    new_game = (race.pk, GameStatus.PLAYING, "", *Tally.before_any_move(race))
    insert(Game, ("race_id", "status", "moved_by", *Tally._fields), [new_game] * len(boards))
    games = race.games.order_by("pk").values_list("pk", flat=True)
    at_games = zip(games, boards.values(), strict=True)
    if pairs := [(seat, game) for game, seats in at_games for seat in seats]:
        by_seat = RawSQL(f"CASE id {'WHEN %s THEN %s ' * len(pairs)}END", list(chain(*pairs)))
        race.seating.update(game=by_seat)  # `bulk_update` would hold the lock many times as long
    _enter(race, RaceStatus.RUNNING)


def play_until(race: Race, now: datetime) -> bool:
    """Make the scripted moves that are due. Finish the race if time is up, or nobody plays on.

    Returns whether more moves are due than one transaction may make.
    """
    deadline = deadline_of(race, now)
    next_checks = [
        stop_no_shows(race, min(now, deadline)) if race.round_id else None,
        stop_if_idle(race, min(now, deadline)) if has_idle_limit(race) else None,
        _unmask_for_no_shows(race, now),
    ]
    scripts = play_scripts(race, now)
    is_time_up = now >= deadline and not _awaits_moves(race, deadline, now)
    if not scripts.are_lagging and (is_time_up or scripts.all_have_ended):
        finish_race(race, deadline, now)
        return False
    next_at = min(filter(None, [deadline, scripts.next_at, *next_checks]))
    race.due_at = now if scripts.are_lagging else next_at
    if scripts.ended_a_game:
        save_and_announce(race)
    else:
        race.save(update_fields=["due_at"])
    return scripts.are_lagging


def deadline_of(race: Race, now: datetime) -> datetime:
    """A race with no time limit ends `IDLE_GAME` after its last move."""
    if race.ends_at:
        return race.ends_at
    earliest = race.time_at(0) + IDLE_GAME
    return earliest if now < earliest else _time_of_last_move(race) + IDLE_GAME


def finish_race(race: Race, deadline: datetime, now: datetime) -> None:
    playing = race.games.filter(status=GameStatus.PLAYING)
    playing.update(status=GameStatus.TIMED_OUT, ended_ms=race.clock(deadline))
    _close(race, RaceStatus.FINISHED, min(now, deadline))
    people = [seat for seat in race.seating.select_related("game") if seat.is_person]
    if race.ghosts_id:
        _void_ghosts_of_voided_games(race)
    if race.is_daily_try:
        note_if_deal_was_known(race, people)
    # In the order of locks: ratings, then seats for personal bests, then an event.
    if race.rated:
        rated_race_finished.send(Race, race=race, people=people)
    if race.is_quick:
        quick_race_finished.send(Race, race=race, people=people)
    race_finished.send(Race, race=race, people=people)
    race_ended.send(Race, race=race)


def after_a_game_ends(race: Race, game_id: int, at: datetime, *, won: bool) -> None:
    """Called when a player has ended a game. A win leaves the others a short time.

    It only marks the race as due, to keep the move quick. `advance_race` finishes it later.
    """
    ends_at = race.ends_at
    if won and race.ends_at and (seconds := race.seconds_after_a_win) is not None:
        cut = at + timedelta(seconds=seconds)
        if cut < race.ends_at and not _is_a_programs_among_people(race, game_id):
            race.ends_at = cut
            _note_cut_for_other_heats(race, race.clock(cut))
    race.due_at = at
    save_and_announce(race, ended_game=game_id if race.ends_at == ends_at else None)


def _note_cut_for_other_heats(race: Race, ms: int) -> None:
    """They cannot be locked from here. `heats.follow_cuts` ends them at the same time."""
    if race.round_id:
        of_heats = Round.objects.filter(pk=race.round_id, heats__gt=1)
        of_heats.exclude(cut_ms__lte=ms).update(cut_ms=ms)


def _is_a_programs_among_people(race: Race, game_id: int) -> bool:
    """Such a win cuts nobody's time, or it would change how the people place among themselves."""
    field = Seat.objects.filter(race__round=race.round_id) if race.round_id else race.seating.all()
    people = field.of_people()
    return people.exists() and not people.filter(game=game_id).exists()


def keep_lobby_open(race: Race, last_seen: datetime) -> None:
    idle = IDLE_LISTED_LOBBY if race.listed else IDLE_LOBBY
    race.due_at = race.gathers_until or last_seen + idle


def cancel_if_idle(race: Race, now: datetime) -> None:
    last_seen = race.seating.aggregate(at=Max("seen_at"))["at"] or race.created_at
    keep_lobby_open(race, maintenance.not_before_its_end(last_seen, now))
    if race.is_due(now):
        cancel_locked_race(race, now)
    else:
        race.save(update_fields=["due_at"])


def cancel_locked_race(race: Race, now: datetime) -> None:
    if race.status == RaceStatus.LOBBY and race.winnable and race.deal:
        give_back(race.deal)
        race.deal = None
    race.games.update(status=GameStatus.CANCELLED)
    _close(race, RaceStatus.CANCELLED, now)
    race_ended.send(Race, race=race)


def _unmask_for_no_shows(race: Race, now: datetime) -> datetime | None:
    """After `NO_SHOW_MS`, players who never moved no longer keep cards masked for spectators.

    Returns that time if it is still ahead, and otherwise announces the change.
    """
    if race.watch != Watch.MASKED or race.has_one_seat:
        return None
    if now < (at := race.time_at(NO_SHOW_MS)):
        return at
    is_first_check = race.due_at is not None and race.due_at <= at
    if is_first_check and race.games.filter(status=GameStatus.PLAYING, seq=0).exists():
        save_and_announce(race)
    return None


def _void_ghosts_of_voided_games(race: Race) -> None:
    voided = race.games.filter(seats__ghost_of__game__status=GameStatus.VOIDED)
    voided.update(status=GameStatus.VOIDED)


def _awaits_moves(race: Race, deadline: datetime, now: datetime) -> bool:
    if are_returning(race, now):
        return True
    return now < deadline + LONGEST_WAIT_FOR_MOVES and pending_moves.any_before(race.code, deadline)


def _time_of_last_move(race: Race) -> datetime:
    return race.time_at(race.games.aggregate(ms=Max("ms"))["ms"])


def _close(race: Race, status: RaceStatus, at: datetime) -> None:
    race.finished_at, race.due_at = at, None
    Script.objects.filter(seat__race=race).delete()
    _enter(race, status)


def _enter(race: Race, status: RaceStatus) -> None:
    race.status, race.waits_for_players = status, False
    save_and_announce(race)
    if status != RaceStatus.COUNTDOWN:  # log the id: the code would let anyone join
        transaction.on_commit(partial(logger.info, "Race %d is %s.", race.pk, status))
