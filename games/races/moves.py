"""A person's moves and resignation."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from emperor_site.common import refusals, steady
from games import engine
from games.engine_words import explain_lazy
from games.models import GameStatus, Race, RaceStatus

from .idle import warn_of_stop
from .lifecycle import advance_race, after_a_game_ends, deadline_of
from .locking import catch_up, lock_and_advance, lock_races
from .logs import GameLog, Mover, save_moves
from .state import GameState

MAX_SEQ = 2**31 - 1
_TIME_IS_UP = "Time is up."


class NumberedMove(NamedTuple):
    """A move, and the place in the log that its player means it for."""

    seq: int
    move: engine.Move

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "NumberedMove":
        seq = data.get("seq")
        if type(seq) is not int or not 1 <= seq <= MAX_SEQ:
            raise refusals.Invalid.of_fields(
                {"seq": ["Must be the number of the move, counting from 1."]}
            )
        try:
            return cls(seq, engine.Move.parse(data.get("move")))
        except engine.InvalidMove as error:
            raise refusals.Invalid.of_field("move", explain_lazy(error)) from None


class SentMoves(NamedTuple):
    """Turns that one player sent in a row. Each is meant for the board that the last one leaves."""

    code: str
    user_id: int
    turns: Sequence[NumberedMove]
    arrived: Sequence[datetime]  # when each reached the server, which is its time


@dataclass
class Verdict:
    """What became of the moves sent. Turns after a refused one are not judged."""

    accepted: list[GameState] = field(default_factory=list)  # the game after each stored turn
    refusal: refusals.Refusal | None = None
    game: GameState | None = None  # as it stands after all that


@transaction.atomic
def play_moves(batch: Sequence[SentMoves], *, skip_locked: bool = False) -> list[Verdict]:
    """Judge moves from any races, and store every good one in one transaction.

    With `skip_locked`, those for a race that someone else has locked are refused as `Locked`.
    """
    codes = {sent.code for sent in batch}
    races, now = {r.code: r for r in lock_races(codes, skip_locked=skip_locked)}, steady.now()
    for race in races.values():
        if race.is_due(now) and not _is_only_due_for_others(race, now):
            advance_race(race, now)
    skipped = codes - races.keys()
    locked = skipped and set(Race.objects.filter(code__in=skipped).values_list("code", flat=True))
    present = Mover.of([race.pk for race in races.values()], {sent.user_id for sent in batch})
    movers = {(mover.race_id, mover.user_id): mover for mover in present}
    logs: dict[int, GameLog] = {}
    verdicts = [Verdict() for _ in batch]

    for sent, verdict in zip(batch, verdicts, strict=True):
        try:
            if sent.code in skipped:
                raise refusals.Locked if sent.code in locked else refusals.NoSuchRace
            race = races[sent.code]
            mover = _at_a_board(race, movers.get((race.pk, sent.user_id)))
            log = logs.get(mover.game_id) or logs.setdefault(mover.game_id, GameLog(race, mover))
            verdict.game = log.state
            for turn, arrived in zip(sent.turns, sent.arrived, strict=False):
                verdict.game = _take(turn, log, mover, arrived)
                verdict.accepted.append(verdict.game)
        except refusals.Refusal as refusal:
            verdict.refusal = refusal

    save_moves(logs.values())
    for log in logs.values():
        if log.ended_ms is not None:
            won = log.state.status == GameStatus.WON
            after_a_game_ends(log.race, min(now, log.race.time_at(log.ended_ms)), won=won)
    return verdicts


def _is_only_due_for_others(race: Race, now: datetime) -> bool:
    """A move needs no script played and no race finished. `_take` refuses one that is late."""
    return race.status == RaceStatus.RUNNING and bool(race.ends_at or now < deadline_of(race, now))


def resign(code: str, user: User) -> Race:
    """If nobody else plays on, the race is finished when this returns."""
    race = end_game(code, user)
    if race.is_due(steady.now()):
        with suppress(refusals.Busy):  # it is stored, and the clock will play out the scripts
            catch_up(race.code)
        race.refresh_from_db()
    return race


@transaction.atomic
def end_game(code: str, user: User, reason: str = "") -> Race:
    """With a `reason`, it is not the player's own doing."""
    race, now = lock_and_advance(code)
    log = log_of(race, user)
    if log.state.status == GameStatus.RESIGNED:
        return race
    require_playing(log.state)
    _require_time_left(race, now)
    log.end(GameStatus.RESIGNED, race.clock(now))
    save_moves([log])
    if reason:
        race.games.filter(pk=log.game_id).update(stop_reason=reason)
    if race.together:
        race.stopped_by = race.seating.get(user=user).player
    after_a_game_ends(race, now, won=False)
    advance_race(race, now)
    return race


@transaction.atomic
def play_on(code: str, user: User) -> Race:
    """A player says that they are only thinking. Unless a stop is coming, it changes nothing."""
    race, now = lock_and_advance(code)
    require_playing(log_of(race, user).state)
    if race.seating.filter(user=user, idle_from_ms__isnull=False).exists():
        warn_of_stop(race, race.clock(now))
    return race


def no_game(race: Race, *, is_seated: bool) -> refusals.Refusal:
    """Why someone has no game in a race."""
    if race.status == RaceStatus.CANCELLED:
        return refusals.NotRunning("This race was cancelled.")
    return (
        refusals.NotRunning("The race has not started yet.") if is_seated else refusals.NotSeated()
    )


def _take(turn: NumberedMove, log: GameLog, mover: Mover, arrived: datetime) -> GameState:
    made = log.state.seq
    earlier = log.entry(turn.seq) if turn.seq <= made else None
    if earlier and (earlier.text, earlier.seat_id) == (turn.move.text, mover.seat_id):
        return log.state  # it was resent
    require_playing(log.state)
    _require_time_left(log.race, arrived)
    if earlier and earlier.seat_id != mover.seat_id:
        raise refusals.OutOfStep("Someone else at this board moved first.")
    if turn.seq != made + 1:
        raise refusals.OutOfStep(f"The next move is number {made + 1}, not {turn.seq}.")
    log.append(turn.move, log.race.clock(arrived), mover)
    return log.state


def log_of(race: Race, user: User) -> GameLog:
    mover = next(iter(Mover.of([race.pk], [user.pk])), None)
    return GameLog(race, _at_a_board(race, mover))


def _at_a_board(race: Race, mover: Mover | None) -> Mover:
    if mover is None or not mover.game_id:
        raise no_game(race, is_seated=mover is not None)
    return mover


def _require_time_left(race: Race, at: datetime) -> None:
    if race.ends_at and at >= race.ends_at:
        raise refusals.NotRunning(_TIME_IS_UP)


def require_playing(game: GameState) -> None:
    if not game.is_playing:
        raise refusals.NotRunning(
            _TIME_IS_UP if game.status == GameStatus.TIMED_OUT else "Your game is over."
        )
