"""A person's moves, hints and resignation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from emperor_site import limits
from emperor_site.refusals import Invalid, NotAllowed, NotRunning, NotSeated, OutOfStep, Refusal
from games import engine, solver
from games.models import Game, GameStatus, Race, RaceStatus, Seat
from games.state import GameState, NoSuchRace, plays

from .lifecycle import after_ending, lock_race, lock_races, save
from .logs import Log, store

MAX_SEQ = 2**31 - 1


class Turn(NamedTuple):
    """A move, and the place in the log that its player means it for."""

    seq: int
    move: engine.Move

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "Turn":
        seq = data.get("seq")
        if type(seq) is not int or not 1 <= seq <= MAX_SEQ:
            raise Invalid.of_fields({"seq": ["Must be the number of the move, counting from 1."]})
        try:
            return cls(seq, engine.Move.parse(data.get("move")))
        except engine.InvalidMove as error:
            raise Invalid.of_fields({"move": [str(error)]}) from None


class Run(NamedTuple):
    """Turns that one player sent in a row. Each is meant for the board that the last one leaves."""

    code: str
    user_id: int
    turns: Sequence[Turn]


@dataclass
class Verdict:
    """What became of a run. Turns after a refused one are not judged."""

    accepted: list[GameState] = field(default_factory=list)  # the game after each stored turn
    refusal: Refusal | None = None
    game: GameState | None = None  # as it stands after all that


@transaction.atomic
def play_runs(runs: Sequence[Run]) -> list[Verdict]:
    """Judge runs from any races, and store every good move in one transaction."""
    races, now = lock_races({run.code for run in runs})
    present = Seat.objects.filter(race__in=races.values(), user__in={run.user_id for run in runs})
    seats = {(seat.race_id, seat.user_id): seat for seat in present.select_related("game")}
    logs: dict[int, Log] = {}
    verdicts = [Verdict() for _ in runs]

    for run, verdict in zip(runs, verdicts, strict=True):
        try:
            if (race := races.get(run.code)) is None:
                raise NoSuchRace
            seat = seats.get((race.pk, run.user_id))
            if not (seat and seat.game):
                raise no_game(race, seat)
            if seat.game.pk not in logs:
                logs[seat.game.pk] = Log(race, seat.game)
            log = logs[seat.game.pk]
            verdict.game = log.state
            for turn in run.turns:
                verdict.game = _take(turn, log, seat, race.clock(now))
                verdict.accepted.append(verdict.game)
        except Refusal as refusal:
            verdict.refusal = refusal

    store(logs.values())
    ended = [log for log in logs.values() if log.ended_ms is not None]
    for race in {log.race for log in ended}:
        won = any(log.race == race and log.state.status == GameStatus.WON for log in ended)
        after_ending(race, now, won=won)
        save(race)
    return verdicts


@transaction.atomic
def resign(code: str, user: User) -> Race:
    race, now = lock_race(code)
    game = _game_of(race, user)
    if game.status == GameStatus.RESIGNED:
        return race
    _require_playing(game.status)
    log = Log(race, game)
    log.end(GameStatus.RESIGNED, race.clock(now))
    store([log])
    after_ending(race, now, won=False)
    return save(race)


def take_hint(code: str, user: User) -> solver.Hint:
    """What an honest player would do next. The game is marked, and sets no record."""
    limits.HINTS.spend(user.pk)
    with transaction.atomic():
        race, _ = lock_race(code)
        if race.seats != 1:
            raise NotAllowed("Hints are only for games of one seat.")
        game = _game_of(race, user)
        _require_playing(game.status)
        position = plays.play_of(race, game).position
        if not game.hinted:
            game.hinted = True
            game.save(update_fields=["hinted"])
            save(race)
    return solver.hint(position)


def no_game(race: Race, seat: Seat | None) -> Refusal:
    """Why someone has no game in a race."""
    if race.status == RaceStatus.CANCELLED:
        return NotRunning("This race was cancelled.")
    return NotRunning("The race has not started yet.") if seat else NotSeated()


def _take(turn: Turn, log: Log, seat: Seat, ms: int) -> GameState:
    made = log.state.seq
    if turn.seq > made or log.entry(turn.seq) != (turn.move.text, seat.pk):  # else it was resent
        _require_playing(log.state.status)
        if turn.seq <= made and log.entry(turn.seq)[1] != seat.pk:
            raise OutOfStep("Someone else at this board moved first.")
        if turn.seq != made + 1:
            raise OutOfStep(f"The next move is number {made + 1}, not {turn.seq}.")
        log.append(turn.move, ms, seat)
    return log.state


def _game_of(race: Race, user: User) -> Game:
    seat = race.seating.select_related("game").filter(user=user).first()
    if not (seat and seat.game):
        raise no_game(race, seat)
    return seat.game


def _require_playing(status: str) -> None:
    if status != GameStatus.PLAYING:
        raise NotRunning("Time is up." if status == GameStatus.TIMED_OUT else "Your game is over.")
