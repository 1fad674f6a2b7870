"""Judging and storing a person's moves and resignation."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from emperor_site.common import refusals, steady
from games import engine
from games.engine_words import explain_lazy
from games.models import GameStatus, Race, RaceStatus

from .changes import MovesMade, announce
from .heats import follow_cuts
from .idle import warn_of_stop
from .lifecycle import advance_race, after_a_game_ends, deadline_of
from .locking import advance, catch_up, lock_and_advance, lock_races
from .logs import GameLog, Mover, store_logs
from .lost_time import time_of_move
from .state import GameState

MAX_SEQ = 2**31 - 1
_TIME_IS_UP = _("Time is up.")


class NumberedMove(NamedTuple):
    """A move, and the place in the log that its player means it for."""

    seq: int
    move: engine.Move

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "NumberedMove":
        seq = data.get("seq")
        if type(seq) is not int or not 1 <= seq <= MAX_SEQ:
            text = _("Must be the number of the move, counting from 1.")
            raise refusals.Invalid.of_field("seq", text)
        try:
            return cls(seq, engine.Move.parse(data.get("move")))
        except engine.InvalidMove as error:
            raise refusals.Invalid.of_field("move", explain_lazy(error)) from None


class Resignation(NamedTuple):
    seq: int = 0  # on a socket it is numbered, so that it is refused with a move before it
    reason: str = ""  # a `StopReason`, if it is not the player's own doing


class SentMoves(NamedTuple):
    """What one player sent in a row. Each is meant for the board that the one before leaves."""

    code: str
    user_id: int
    moves: Sequence[NumberedMove | Resignation]
    arrived: Sequence[datetime]  # when each reached the server, which is its time


@dataclass
class Verdict:
    """What became of the moves sent. Those after a refused one are not judged."""

    accepted: list[GameState] = field(default_factory=list)  # the game after each stored move
    refusal: refusals.Refusal | None = None
    game: GameState | None = None  # as it stands after all that


def play_moves(batch: Sequence[SentMoves]) -> list[Verdict]:
    """For a caller with no writer to hand them to, such as a command."""
    verdicts, changes = store_moves(batch)
    announce(*changes)
    return verdicts


@transaction.atomic
def store_moves(
    batch: Sequence[SentMoves], *, skip_locked: bool = False
) -> tuple[list[Verdict], list[MovesMade]]:
    """Judge moves from any races, and store every good one. The caller announces them.

    With `skip_locked`, those for a race that someone else has locked are refused as `Locked`.
    """
    codes = {sent.code for sent in batch}
    found, now = lock_races(codes, skip_locked=skip_locked)
    follow_cuts(found, now)
    races = {race.code: race for race in found}
    for race in races.values():
        if race.is_due(now) and not _is_only_due_for_others(race, now):
            advance_race(race, now)
    skipped = codes - races.keys()
    locked = skipped and set(Race.objects.filter(code__in=skipped).values_list("code", flat=True))
    present = Mover.of([race.pk for race in races.values()], {sent.user_id for sent in batch})
    movers = {(mover.race_id, mover.user_id): mover for mover in present}
    logs: dict[int, GameLog] = {}
    verdicts = [Verdict() for _sent in batch]

    for sent, verdict in zip(batch, verdicts, strict=True):
        try:
            if sent.code in skipped:
                raise refusals.Locked if sent.code in locked else refusals.NoSuchRace
            race = races[sent.code]
            mover = _at_a_board(race, movers.get((race.pk, sent.user_id)))
            log = logs.get(mover.game_id) or logs.setdefault(mover.game_id, GameLog(race, mover))
            verdict.game = log.state
            for move, arrived in zip(sent.moves, sent.arrived, strict=True):
                at = time_of_move(race, arrived, now)
                if isinstance(move, Resignation):
                    _take_resignation(move, log, mover, at)
                else:
                    _take_move(move, log, mover, at)
                verdict.game = log.state
                verdict.accepted.append(log.state)
        except refusals.Refusal as refusal:
            verdict.refusal = refusal

    changes = store_logs(logs.values())
    for log in logs.values():
        if log.ended_ms is not None:
            won = log.state.status == GameStatus.WON
            at = min(now, log.race.time_at(log.ended_ms))
            after_a_game_ends(log.race, log.game_id, at, won=won)
    return verdicts, changes


def _is_only_due_for_others(race: Race, now: datetime) -> bool:
    """A move needs no script played and no race finished. One that is late is refused."""
    return race.status == RaceStatus.RUNNING and bool(race.ends_at or now < deadline_of(race, now))


def _take_move(numbered: NumberedMove, log: GameLog, mover: Mover, arrived: datetime) -> None:
    seq, move = numbered
    earlier = log.entry(seq) if seq <= log.state.seq else None
    if earlier and (earlier.text, earlier.seat_id) == (move.text, mover.seat_id):
        return  # it was resent
    _require_time_left(log, arrived)
    if earlier and earlier.seat_id != mover.seat_id:
        raise refusals.OutOfStep(_("Someone else at this board moved first."))
    if seq != log.state.seq + 1:
        text = _("The next move is number %(next)d, not %(sent)d.")
        raise refusals.OutOfStep(text, next=log.state.seq + 1, sent=seq)
    log.append(move, log.race.clock(arrived), mover)


def _take_resignation(sent: Resignation, log: GameLog, mover: Mover, arrived: datetime) -> None:
    if log.state.status == GameStatus.RESIGNED:
        return  # it was resent
    _require_time_left(log, arrived)
    log.end(GameStatus.RESIGNED, log.race.clock(arrived))
    if sent.reason:
        log.race.games.filter(pk=log.game_id).update(stop_reason=sent.reason)
    if log.race.together:
        log.race.stopped_by = mover.player


def resign(code: str, user: User) -> Race:
    """If nobody else plays on, the race is finished when this returns."""
    end_game(code := Race.tidy_code(code), user)
    with suppress(refusals.Busy):  # it is stored, and the clock will play out the scripts
        catch_up(code)
    return Race.objects.get(code=code)


def end_game(code: str, user: User, reason: str = "") -> None:
    """Like `resign`, but it plays only one slice of the scripts, so it fits in a transaction."""
    [verdict] = play_moves([SentMoves(code, user.pk, [Resignation(reason=reason)], [steady.now()])])
    if verdict.refusal:
        raise verdict.refusal
    advance(code)


@transaction.atomic
def play_on(code: str, user: User) -> Race:
    """Put off `stops_at`, as a move would. Unless a stop is coming, it changes nothing."""
    race, now = lock_and_advance(code)
    require_playing(log_of(race, user).state)
    if race.seating.filter(user=user, idle_from_ms__isnull=False).exists():
        warn_of_stop(race, race.clock(now))
    return race


def no_game(race: Race, *, is_seated: bool) -> refusals.Refusal:
    """Why someone has no game in a race."""
    if race.status == RaceStatus.CANCELLED:
        return refusals.NotRunning(_("This race was cancelled."))
    if is_seated:
        return refusals.NotRunning(_("The race has not started yet."))
    return refusals.NotSeated()


def log_of(race: Race, user: User) -> GameLog:
    mover = next(iter(Mover.of([race.pk], [user.pk])), None)
    return GameLog(race, _at_a_board(race, mover))


def _at_a_board(race: Race, mover: Mover | None) -> Mover:
    if mover is None or not mover.game_id:
        raise no_game(race, is_seated=mover is not None)
    return mover


def _require_time_left(log: GameLog, at: datetime) -> None:
    require_playing(log.state)
    if log.race.ends_at and at >= log.race.ends_at:
        raise refusals.NotRunning(_TIME_IS_UP)


def require_playing(game: GameState) -> None:
    if not game.is_playing:
        raise refusals.NotRunning(
            _TIME_IS_UP if game.status == GameStatus.TIMED_OUT else _("Your game is over.")
        )
