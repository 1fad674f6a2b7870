"""Games' logs. Every move is added here, a person's or a script's, and replayed about once.

A log only grows, so a cached playthrough is never wrong, only behind. The game's row says how far.
"""

from collections.abc import Collection, Iterable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from emperor_site.common import metrics
from emperor_site.common.database import fetch, insert
from emperor_site.common.figures import grouped_lazy
from emperor_site.common.refusals import Illegal, NotAllowed
from games import engine
from games.engine import Playthrough
from games.engine_words import explain_lazy
from games.models import Game, Move, Race
from games.models.game import Tally

from .changes import MovesMade, announce
from .state import GameState

MAX_MOVES = 10_000  # in one game. A win takes about 300.
_TOO_MANY_MOVES = _("A game may have %(most)s moves. Stop, and keep your best.")

_CHANGED_BY_A_MOVE = ("status", "ended_ms", "moved_by", *Tally._fields)
# A playthrough may hold a position for each move, for undo, so a long game counts for more. All
# that is kept here lengthens the pause of a full garbage collection.
_cache: LRUCache[tuple[str, int], Playthrough] = LRUCache(500_000, lambda play: 50 + play.seq)
# Those of games that have ended, which hold one position each.
_ended: LRUCache[tuple[str, int], Playthrough] = LRUCache(4000)
_lock = Lock()


class Mover(NamedTuple):
    """The few columns of a seat and its game that a move needs. Models cost far more to build."""

    race_id: int
    user_id: int | None
    seat_id: int
    player: str
    game_id: int  # None before the start, as are the rest
    status: str
    seq: int
    moved_by: str

    @classmethod
    def of(cls, race_ids: Collection[int], user_ids: Collection[int]) -> list["Mover"]:
        sql = f"""
            SELECT {MOVER} FROM games_seat seat LEFT JOIN games_game game ON game.id = seat.game_id
            WHERE seat.race_id = ANY(%s) AND +seat.user_id = ANY(%s)
        """  # with the plus, SQLite looks up each race, and not each pair of race and user
        return list(map(cls._make, fetch(sql, [list(race_ids), list(user_ids)])))


MOVER = """seat.race_id, seat.user_id, seat.id, seat.player,
    game.id, game.status, game.seq, game.moved_by"""


class Entry(NamedTuple):
    game_id: int
    seq: int
    text: str
    ms: int
    seat_id: int


class GameLog:
    """A game's log while its race is locked, with the moves that this transaction adds."""

    def __init__(self, race: Race, mover: Mover) -> None:
        self.race, self.game_id, self.stored_seq = race, mover.game_id, mover.seq
        play = play_of(race, mover.game_id, mover.seq)
        self.state = GameState(mover.status, play, mover.moved_by)
        self.added: list[Entry] = []
        self.ended_ms: int | None = None  # set if the game ends in this transaction
        self._stored: dict[int, Entry] = {}

    def append(self, move: engine.Move, ms: int, by: Mover) -> None:
        play = self.state.play
        if play.seq >= MAX_MOVES:
            raise NotAllowed(_TOO_MANY_MOVES, most=grouped_lazy(MAX_MOVES))
        try:
            play = play.play(move, max(ms, play.ms))  # workers' clocks may differ a little
        except engine.IllegalMove as error:
            raise Illegal(explain_lazy(error)) from None
        self.added.append(Entry(self.game_id, play.seq, move.text, play.ms, by.seat_id))
        self.state = GameState(play.outcome.value, play, by.player if self.race.together else "")
        if not self.state.is_playing:
            self.ended_ms = play.ms

    def end(self, status: str, ms: int) -> None:
        self.state, self.ended_ms = self.state._replace(status=status), max(ms, self.state.play.ms)

    def entry(self, seq: int) -> Entry:
        """A move that has been made."""
        if seq > self.stored_seq:
            return self.added[seq - self.stored_seq - 1]
        if seq not in self._stored:  # resent moves come in a row, so read on from this one
            log = Move.objects.filter(game=self.game_id, seq__gte=seq).values_list(*Entry._fields)
            self._stored = {entry.seq: entry for entry in map(Entry._make, log)}
        return self._stored[seq]


def save_moves(logs: Iterable[GameLog]) -> None:
    """Where a game has ended, the caller must go on to `save_and_announce` its race."""
    announce(*store_logs(logs))


def store_logs(logs: Iterable[GameLog]) -> list[MovesMade]:
    logs = [log for log in logs if log.added or log.ended_ms is not None]
    entries = [entry for log in logs for entry in log.added]
    games, changes = [], []
    for log in logs:
        race, (status, play, moved_by) = log.race, log.state
        games.append((log.game_id, race.pk, status, log.ended_ms, moved_by, *Tally.of(play)))
        if log.ended_ms is None:
            made = [(entry.ms, entry.text) for entry in log.added]
            changes.append(
                MovesMade(race.code, race.version, log.game_id, log.stored_seq, made, moved_by)
            )
    insert(Move, Entry._fields, entries)
    insert(Game, ("id", "race_id", *_CHANGED_BY_A_MOVE), games, or_update=_CHANGED_BY_A_MOVE)

    def count_and_cache() -> None:
        metrics.MOVES.inc(len(entries))
        for log in logs:
            remember(log.race, log.game_id, log.state.play, has_ended=log.ended_ms is not None)

    transaction.on_commit(count_and_cache)
    return changes


def play_of(race: Race, game_id: int, seq: int) -> Playthrough:
    """The playthrough after exactly `seq` moves."""
    play = cached_play(race, game_id, seq)
    if play and play.seq == seq and not race.is_over:
        return play
    if play is None:
        play = Playthrough.deal(race.rules, race.dealt.cards)
    if play.seq < seq:
        sql = "SELECT ms, text FROM games_move WHERE game_id = %s AND seq BETWEEN %s AND %s"
        play = play.replay(fetch(f"{sql} ORDER BY seq", [game_id, play.seq + 1, seq]))
    remember(race, game_id, play)
    return play


def moves_to_replay(race: Race, game_id: int, seq: int) -> int:
    """What `play_of` would cost."""
    return seq - (play.seq if (play := cached_play(race, game_id, seq)) else 0)


def cached_play(race: Race, game_id: int, seq: int) -> Playthrough | None:
    """After `seq` moves, or fewer."""
    key = race.code, game_id
    with _lock:
        if (last := _ended.get(key)) and last.seq == seq:
            return last
        play = _cache.get(key)
    return play if play and play.seq <= seq else None


def remember(race: Race, game_id: int, play: Playthrough, *, has_ended: bool = False) -> None:
    """Cache a playthrough whose moves are all committed."""
    key = race.code, game_id
    with _lock:
        if has_ended or race.is_over:
            _cache.pop(key, None)
            _ended[key] = play.with_nothing_to_undo()
        elif (known := _ended.get(key) or _cache.get(key)) is None or known.seq < play.seq:
            _cache[key] = play
