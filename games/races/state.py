"""A race and its games at one moment. Nothing changes these values, so threads may share them."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from games.engine import Playthrough
from games.models import (
    Absentee,
    Applicant,
    Exclusion,
    Game,
    GameStatus,
    Latecomer,
    Mute,
    Race,
    Remark,
    Seat,
)
from games.models.game import hidden_in, is_stuck
from games.models.seat import Person

from .namesakes import marks

_PLAYING = GameStatus.PLAYING.value
_STRUCK_OUT = (GameStatus.VOIDED.value, GameStatus.CANCELLED.value)


class GameState(NamedTuple):
    status: str
    play: Playthrough
    moved_by: str = ""  # on a shared board

    @property
    def is_playing(self) -> bool:
        return self.status == _PLAYING

    def is_newer_than(self, other: "GameState | None") -> bool:
        return other is None or self._progress > other._progress

    @property
    def _progress(self) -> tuple[int, bool, bool]:
        return self.seq, not self.is_playing, self.status in _STRUCK_OUT

    # The same tally as a Game's columns, so that standings can be drawn from either.

    @property
    def seq(self) -> int:
        return self.play.seq

    @property
    def ms(self) -> int:
        return self.play.ms

    @property
    def best(self) -> int:
        return self.play.best

    @property
    def best_ms(self) -> int:
        return self.play.best_ms

    @property
    def foundations(self) -> list[int]:
        return self.play.position.heights

    @property
    def stock(self) -> int:
        return len(self.play.position.stock)

    @property
    def hidden(self) -> int:
        return hidden_in(self.play.position)

    @property
    def restarts(self) -> int:
        return self.play.restarts

    @property
    def stuck(self) -> bool:
        return is_stuck(self.play)


@dataclass(frozen=True)
class Summary:
    """A race and its standings, without boards: what a list needs."""

    race: Race
    seats: Sequence[Seat]
    queue: Sequence[Latecomer]
    muted: Sequence[Mute]
    kept_out: Sequence[Exclusion] = field(default=(), kw_only=True)
    awaited: Sequence[Absentee] = field(default=(), kw_only=True)
    applicants: Sequence[Applicant] = field(default=(), kw_only=True)  # who wait for a yes
    # The fields of a listed race that name an unlisted one, and who gets them without a seat.
    private_links: Sequence[str] = field(default=(), kw_only=True)
    may_follow: Set[int] = field(default=frozenset(), kw_only=True)
    # Those who played only in other races of its chain. A list leaves them out.
    of_other_races: Sequence[Person] = field(default=(), kw_only=True)

    @property
    def people(self) -> list[Person]:
        """Everyone whom the race's page names. Someone may be in it twice."""
        named = [*self.seats, *self.awaited, *self.queue, *self.muted, *self.kept_out]
        named += self.applicants
        users = {person.user_id for person in named} - {None}
        return [*named, *(one for one in self.of_other_races if one.user_id not in users)]

    @cached_property
    def marks(self) -> dict[str, str]:
        return marks(self.people)

    def tally(self, seat: Seat) -> Game | GameState | None:
        return seat.game

    def seat_of(self, user_id: int | None) -> Seat | None:
        if user_id is not None:
            for seat in self.seats:
                if seat.user_id == user_id:
                    return seat
        return None


@dataclass(frozen=True)
class RaceState(Summary):
    games: Mapping[int, GameState]  # by id
    chat: Sequence[Remark]
    away: Sequence[str]  # players
    finished_daily_user_ids: Set[int]  # only while the race is sealed
    earlier_chat: Sequence[Remark] = field(default=(), kw_only=True)  # of the races before it
    # By id, for each of these races whose chat is not public, the users who may read it.
    chat_readers: Mapping[int, Set[int]] = field(default_factory=dict, kw_only=True)
    # Whether someone who has made no move was still expected, when it was read.
    waits_for_first_moves: bool = field(default=True, kw_only=True)

    @property
    def has_all_boards(self) -> bool:
        return all(seat.game_id in self.games for seat in self.seats if seat.game_id)

    def tally(self, seat: Seat) -> Game | GameState | None:
        return self.games.get(seat.game_id or 0) or seat.game

    def game_of(self, seat: Seat | None) -> GameState | None:
        return self.games[seat.game_id] if seat and seat.game_id else None

    def is_sealed_to(self, user_id: int | None) -> bool:
        return self.race.is_sealed and user_id not in self.finished_daily_user_ids

    def with_play(self, game_id: int, play: Playthrough, moved_by: str) -> "RaceState":
        game = GameState(self.games[game_id].status, play, moved_by)
        return replace(self, games={**self.games, game_id: game})
