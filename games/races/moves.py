"""A person's moves and resignation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from emperor_site.common import refusals
from games import engine
from games.models import GameStatus, Race, RaceStatus, Seat

from .lifecycle import after_a_game_ends
from .locking import lock_and_advance, lock_and_advance_all
from .logs import GameLog, Mover, save_moves
from .state import GameState

MAX_SEQ = 2**31 - 1


class Turn(NamedTuple):
    """A move, and the place in the log that its player means it for."""

    seq: int
    move: engine.Move

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Turn":
        seq = data.get("seq")
        if type(seq) is not int or not 1 <= seq <= MAX_SEQ:
            raise refusals.Invalid.of_fields(
                {"seq": ["Must be the number of the move, counting from 1."]}
            )
        try:
            return cls(seq, engine.Move.parse(data.get("move")))
        except engine.InvalidMove as error:
            raise refusals.Invalid.of_fields({"move": [str(error)]}) from None


class SentMoves(NamedTuple):
    """Turns that one player sent in a row. Each is meant for the board that the last one leaves."""

    code: str
    user_id: int
    turns: Sequence[Turn]


@dataclass
class Verdict:
    """What became of the moves sent. Turns after a refused one are not judged."""

    accepted: list[GameState] = field(default_factory=list)  # the game after each stored turn
    refusal: refusals.Refusal | None = None
    game: GameState | None = None  # as it stands after all that


@transaction.atomic
def play_moves(batch: Sequence[SentMoves]) -> list[Verdict]:
    """Judge moves from any races, and store every good one in one transaction."""
    races, now = lock_and_advance_all({sent.code for sent in batch})
    race_ids, user_ids = [race.pk for race in races.values()], {sent.user_id for sent in batch}
    present = Mover.in_seats(Seat.objects.filter(race__in=race_ids, user__in=user_ids))
    movers = {(mover.race_id, mover.user_id): mover for mover in present}
    logs: dict[int, GameLog] = {}
    verdicts = [Verdict() for _ in batch]

    for sent, verdict in zip(batch, verdicts, strict=True):
        try:
            if (race := races.get(sent.code)) is None:
                raise refusals.NoSuchRace
            mover = _at_a_board(race, movers.get((race.pk, sent.user_id)))
            log = logs.get(mover.game_id) or logs.setdefault(mover.game_id, GameLog(race, mover))
            verdict.game, ms = log.state, race.clock(now)
            for turn in sent.turns:
                verdict.game = _take(turn, log, mover, ms)
                verdict.accepted.append(verdict.game)
        except refusals.Refusal as refusal:
            verdict.refusal = refusal

    save_moves(logs.values())
    ended = [log for log in logs.values() if log.ended_ms is not None]
    for race in {log.race for log in ended}:
        won = any(log.race == race and log.state.status == GameStatus.WON for log in ended)
        after_a_game_ends(race, now, won=won)
    return verdicts


@transaction.atomic
def resign(code: str, user: User) -> Race:
    race, now = lock_and_advance(code)
    log = log_of(race, user)
    if log.state.status == GameStatus.RESIGNED:
        return race
    require_playing(log.state)
    log.end(GameStatus.RESIGNED, race.clock(now))
    save_moves([log])
    if race.together:
        race.stopped_by = race.seating.get(user=user).player
    after_a_game_ends(race, now, won=False)
    return race


def no_game(race: Race, *, is_seated: bool) -> refusals.Refusal:
    """Why someone has no game in a race."""
    if race.status == RaceStatus.CANCELLED:
        return refusals.NotRunning("This race was cancelled.")
    return (
        refusals.NotRunning("The race has not started yet.") if is_seated else refusals.NotSeated()
    )


def _take(turn: Turn, log: GameLog, mover: Mover, ms: int) -> GameState:
    made = log.state.seq
    earlier = log.entry(turn.seq) if turn.seq <= made else None
    if earlier and (earlier.text, earlier.seat_id) == (turn.move.text, mover.seat_id):
        return log.state  # it was resent
    require_playing(log.state)
    if earlier and earlier.seat_id != mover.seat_id:
        raise refusals.OutOfStep("Someone else at this board moved first.")
    if turn.seq != made + 1:
        raise refusals.OutOfStep(f"The next move is number {made + 1}, not {turn.seq}.")
    log.append(turn.move, ms, mover)
    return log.state


def log_of(race: Race, user: User) -> GameLog:
    mover = next(iter(Mover.in_seats(race.seating.filter(user=user))), None)
    return GameLog(race, _at_a_board(race, mover))


def _at_a_board(race: Race, mover: Mover | None) -> Mover:
    if mover is None or not mover.game_id:
        raise no_game(race, is_seated=mover is not None)
    return mover


def require_playing(game: GameState) -> None:
    if not game.is_playing:
        raise refusals.NotRunning(
            "Time is up." if game.status == GameStatus.TIMED_OUT else "Your game is over."
        )
