"""Judging and storing moves, and resigning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from emperor_site import metrics
from emperor_site.refusals import (
    Illegal,
    Invalid,
    NotAllowed,
    NotRunning,
    NotSeated,
    OutOfStep,
    Refusal,
)
from games import engine
from games.models import Game, GameStatus, Move, Race, RaceStatus, Seat
from games.state import GameState, NoSuchRace, plays

from .lifecycle import end_game, lock_race, lock_races, save
from .news import News, announce

MAX_SEQ = 2**31 - 1
MAX_MOVES = 10_000  # in one game. A win takes about 300.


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
    logs: dict[int, _Log] = {}
    verdicts = [Verdict() for _ in runs]

    for run, verdict in zip(runs, verdicts, strict=True):
        try:
            if (race := races.get(run.code)) is None:
                raise NoSuchRace
            seat = seats.get((race.pk, run.user_id))
            if not (seat and seat.game):
                raise no_game(race, seat)
            if seat.game.pk not in logs:
                logs[seat.game.pk] = _Log(race, seat.game, now)
            log = logs[seat.game.pk]
            verdict.game = log.state
            for turn in run.turns:
                verdict.game = log.take(turn, seat)
                verdict.accepted.append(verdict.game)
        except Refusal as refusal:
            verdict.refusal = refusal

    _store([log for log in logs.values() if log.added], now)
    return verdicts


@transaction.atomic
def resign(code: str, user: User) -> Race:
    race, now = lock_race(code)
    seat = race.seating.select_related("game").filter(user=user).first()
    if not (seat and seat.game):
        raise no_game(race, seat)
    if seat.game.status == GameStatus.RESIGNED:
        return race
    _require_playing(seat.game.status)
    end_game(race, seat.game, GameStatus.RESIGNED, now)
    return save(race)


def no_game(race: Race, seat: Seat | None) -> Refusal:
    """Why someone has no game in a race."""
    if race.status == RaceStatus.CANCELLED:
        return NotRunning("This race was cancelled.")
    return NotRunning("The race has not started yet.") if seat else NotSeated()


class _Log:
    """A game's log while its race is locked, with the moves that this transaction adds."""

    def __init__(self, race: Race, game: Game, now: datetime) -> None:
        self.race, self.game = race, game
        self.state = GameState(game.status, plays.play_of(race, game))
        self.ms = max(race.clock(now), game.ms)  # workers' clocks may differ a little
        self.added: list[Move] = []
        self._stored: dict[int, tuple[str, int]] = {}

    def take(self, turn: Turn, seat: Seat) -> GameState:
        play = self.state.play
        if turn.seq <= play.seq and self._entry(turn.seq) == (turn.move.text, seat.pk):
            return self.state
        _require_playing(self.state.status)
        if turn.seq != play.seq + 1:
            raise OutOfStep(f"The next move is number {play.seq + 1}, not {turn.seq}.")
        if turn.seq > MAX_MOVES:
            raise NotAllowed(f"A game may have {MAX_MOVES:,} moves. Stop, and keep your best.")
        try:
            play = play.play(turn.move, self.ms)
        except engine.IllegalMove as error:
            raise Illegal(str(error)) from None
        self.added.append(
            Move(
                game_id=self.game.pk, seq=play.seq, text=turn.move.text, ms=self.ms, seat_id=seat.pk
            )
        )
        self.state = GameState(play.outcome.value, play)
        return self.state

    def _entry(self, seq: int) -> tuple[str, int]:
        if seq > self.game.seq:
            move = self.added[seq - self.game.seq - 1]
            return move.text, move.seat_id
        if seq not in self._stored:  # resent moves come in a row, so read on from this one
            log = self.game.moves.filter(seq__gte=seq).values_list("seq", "text", "seat")
            self._stored = {seq: (text, seat) for seq, text, seat in log}
        return self._stored[seq]


def _store(logs: Sequence[_Log], now: datetime) -> None:
    Move.objects.bulk_create(move for log in logs for move in log.added)
    news = []
    for log in logs:
        race, game, before = log.race, log.game, log.game.seq
        game.follow(log.state.play)
        if not log.state.is_playing:
            end_game(race, game, log.state.status, now)
            save(race)
        transaction.on_commit(partial(plays.remember, race, game, log.state.play))
        news.append(
            News(race.code, race.version, game.pk, before, [(m.ms, m.text) for m in log.added])
        )
    # An upsert, because bulk_update builds a CASE for every column and row, which costs far more.
    Game.objects.bulk_create(
        [log.game for log in logs],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=Game.TALLY,
    )
    announce(*news)
    transaction.on_commit(partial(metrics.MOVES.inc, sum(len(log.added) for log in logs)))


def _require_playing(status: str) -> None:
    if status != GameStatus.PLAYING:
        raise NotRunning("Time is up." if status == GameStatus.TIMED_OUT else "Your game is over.")
