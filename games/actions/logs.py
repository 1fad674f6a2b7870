"""Adding to games' logs. Every move goes this way, a person's, a bot's or a ghost's."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from emperor_site import metrics
from emperor_site.refusals import Illegal, NotAllowed
from games import engine
from games.models import Game, Move, Race, Seat
from games.state import GameState, plays

from .news import News, announce

MAX_MOVES = 10_000  # in one game. A win takes about 300.


class Log:
    """A game's log while its race is locked, with the moves that this transaction adds."""

    def __init__(self, race: Race, game: Game) -> None:
        self.race, self.game = race, game
        self.state = GameState(game.status, plays.play_of(race, game), game.moved_by)
        self.added: list[Move] = []
        self.ended_ms: int | None = None  # set if the game ends in this transaction
        self._stored: dict[int, tuple[str, int]] = {}

    def append(self, move: engine.Move, ms: int, seat: Seat) -> None:
        play = self.state.play
        if play.seq >= MAX_MOVES:
            raise NotAllowed(f"A game may have {MAX_MOVES:,} moves. Stop, and keep your best.")
        try:
            play = play.play(move, max(ms, play.ms))  # workers' clocks may differ a little
        except engine.IllegalMove as error:
            raise Illegal(str(error)) from None
        self.added.append(
            Move(game_id=self.game.pk, seq=play.seq, text=move.text, ms=play.ms, seat_id=seat.pk)
        )
        self.state = GameState(play.outcome.value, play, seat.player if self.race.together else "")
        if not self.state.is_playing:
            self.ended_ms = play.ms

    def end(self, status: str, ms: int) -> None:
        self.state, self.ended_ms = self.state._replace(status=status), max(ms, self.state.play.ms)

    def entry(self, seq: int) -> tuple[str, int]:
        """The text of a move that has been made, and the id of the seat that made it."""
        if seq > self.game.seq:
            move = self.added[seq - self.game.seq - 1]
            return move.text, move.seat_id
        if seq not in self._stored:  # resent moves come in a row, so read on from this one
            log = self.game.moves.filter(seq__gte=seq).values_list("seq", "text", "seat")
            self._stored = {seq: (text, seat) for seq, text, seat in log}
        return self._stored[seq]


def store(logs: Iterable[Log]) -> None:
    """Where a game has ended, the caller must go on to save its race, which announces that."""
    logs = [log for log in logs if log.added or log.ended_ms is not None]
    moves = Move.objects.bulk_create(move for log in logs for move in log.added)
    news = []
    for log in logs:
        race, game, state = log.race, log.game, log.state
        if log.ended_ms is None:
            made = [(move.ms, move.text) for move in log.added]
            news.append(News(race.code, race.version, game.pk, game.seq, made, state.moved_by))
        game.follow(state.play)
        game.status, game.ended_ms, game.moved_by = state.status, log.ended_ms, state.moved_by
        transaction.on_commit(partial(plays.remember, race, game, state.play))
    # An upsert, because bulk_update builds a CASE for every column and row, which costs far more.
    Game.objects.bulk_create(
        [log.game for log in logs],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*Game.TALLY, "status", "ended_ms", "moved_by"],
    )
    announce(*news)
    transaction.on_commit(partial(metrics.MOVES.inc, len(moves)))
