"""One player's way through a deal: the position, what can be taken back, and the best so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from . import reasons
from .cards import Card
from .errors import Cause, IllegalMove
from .moves import COLUMNS, RESTART, UNDO, Move
from .position import Position
from .rules import Rules, Undo

_RECENT_MOVES = 64  # more than the longest shift of a run takes


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class _Trail(NamedTuple):
    """The positions that undo leads back through, as a linked list that playthroughs share."""

    position: Position
    recent: tuple[Move, ...]
    earlier: "_Trail | None"


@dataclass(frozen=True, slots=True, eq=False)
class Playthrough:
    position: Position
    seq: int = 0  # how many moves have been made, undo included
    ms: int = 0  # the race clock at the last of them
    best: int = 0
    best_ms: int = 0
    last_move: Move | None = None
    taken_back: frozenset[str] = frozenset()  # cards that left a foundation, and have not returned
    recent: tuple[Move, ...] = ()  # the latest column-to-column moves in a row, less any undone
    _trail: _Trail | None = field(default=None, repr=False)
    restarts: int = 0
    _dealt: Position | None = field(default=None, repr=False)  # None before the first move
    # What had never been turned, when the player last went back. None if they never have.
    _never_turned: frozenset[Card] | None = field(default=None, repr=False)

    @classmethod
    def deal(cls, rules: Rules, cards: Sequence[Card]) -> "Playthrough":
        return cls(Position.deal(rules, cards))

    @property
    def outcome(self) -> Outcome:
        position = self.position
        if position.is_won:
            return Outcome.WON
        goes_on = position.stock or self._trail or self.can_restart or any(position.legal_moves())
        return Outcome.PLAYING if goes_on else Outcome.LOST

    @property
    def can_restart(self) -> bool:
        return self.position.rules.restarts and self._dealt not in (None, self.position)

    @property
    def unseen(self) -> frozenset[Card]:
        """The cards that the player has not seen, in this try or any other."""
        face_down = frozenset(self.position.face_down)
        return face_down if self._never_turned is None else face_down & self._never_turned

    @property
    def earliest_position(self) -> Position:
        """As far back as undo can go."""
        position, trail = self.position, self._trail
        while trail:
            position, _, trail = trail
        return position

    def can_take_back(self, moves: int) -> bool:
        trail = self._trail
        for _ in range(moves - 1):
            trail = trail and trail.earlier
        return trail is not None

    def with_nothing_to_undo(self) -> "Playthrough":
        """The same, less the earlier positions, which take memory."""
        return replace(self, _trail=None) if self._trail else self

    def legal_moves(self) -> list[Move]:
        if self.outcome is not Outcome.PLAYING:
            return []
        moves = list(self.position.legal_moves())
        if self._trail:
            moves.append(UNDO)
        return [*moves, RESTART] if self.can_restart else moves

    def play(self, move: Move, ms: int = 0) -> "Playthrough":
        """The playthrough after `move`, made at `ms` on the race clock. Raises IllegalMove."""
        if self.outcome is not Outcome.PLAYING:
            raise IllegalMove(Cause.ALREADY_WON if self.position.is_won else Cause.ALREADY_LOST)
        dealt = self._dealt or self.position
        if move is RESTART and self.can_restart:
            kept = (self.seq + 1, ms, self.best, self.best_ms, move)
            return Playthrough(
                dealt, *kept, restarts=self.restarts + 1, _dealt=dealt, _never_turned=self.unseen
            )
        never_turned = self._never_turned
        if move is UNDO:
            position, recent, trail = self._take_back()
            never_turned = self.unseen
        else:
            position = self.position.play(move)
            between_columns = move.target in COLUMNS and move.source in COLUMNS
            recent = (*self.recent, move)[-_RECENT_MOVES:] if between_columns else ()
            may_return = self._may_return_from(position)
            trail = _Trail(self.position, self.recent, self._trail) if may_return else None
        score = position.score
        best, best_ms = (score, ms) if score > self.best else (self.best, self.best_ms)
        history = (self._taken_back_in(position), recent, trail, self.restarts, dealt, never_turned)
        return Playthrough(position, self.seq + 1, ms, best, best_ms, move, *history)

    def replay(self, log: Iterable[tuple[int, str]]) -> "Playthrough":
        """The playthrough after more of a log, whose entries are a time and a move's text."""
        play = self
        for ms, text in log:
            play = play.play(Move.parse(text), ms)
        return play

    def _taken_back_in(self, after: Position) -> frozenset[str]:
        before = self.position
        if after.foundations == before.foundations:
            return self.taken_back
        if after.score < before.score:
            return self.taken_back | _more_on_foundations(before, after)
        return self.taken_back and self.taken_back - _more_on_foundations(after, before)

    def _may_return_from(self, after: Position) -> bool:
        undo = after.rules.undo
        if undo is Undo.SAFE:
            return not after.turned_a_card_since(self.position)
        return undo is Undo.FREE

    def _take_back(self) -> _Trail:
        if self._trail:
            return self._trail
        raise reasons.no_undo(self.position.rules.undo, has_moved=self.seq > 0)


def _more_on_foundations(one: Position, other: Position) -> set[str]:
    """The cards that are on the foundations in one position, and not in the other."""
    extra = set(chain(*one.foundations)).difference(*other.foundations)
    return {card.text for card in extra}
