"""A race and its games at one moment. Nothing changes these values, so threads may share them."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from emperor_site.common.json_data import Json
from emperor_site.common.refusals import RoundStillOn, Sealed
from games.engine import Playthrough
from games.models import Game, GameStatus, Mute, Race, Remark, Seat
from games.models.game import Tally
from games.models.seat import Person

from .namesakes import marks

_PLAYING = GameStatus.PLAYING.value
_ANNULLED = (GameStatus.VOIDED.value, GameStatus.CANCELLED.value)


class GameState(NamedTuple):
    status: str
    play: Playthrough
    moved_by: str = ""  # on a shared board

    @property
    def is_playing(self) -> bool:
        return self.status == _PLAYING

    def is_newer_than(self, other: "GameState | None") -> bool:
        return other is None or (self != other and self._progress > other._progress)

    @property
    def _progress(self) -> tuple[int, bool, bool]:
        return self.seq, not self.is_playing, self.status in _ANNULLED

    @property
    def seq(self) -> int:
        return self.play.seq


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A race and its standings: what a list of races needs."""

    race: Race
    seats: Sequence[Seat]
    queue: Sequence[Person]
    muted: Sequence[Mute]
    kept_out: Sequence[Person]
    awaited: Sequence[Person]
    applicants: Sequence[Person]  # only those who still wait
    private_links: Sequence[str]  # the fields of a listed race that hold an unlisted one's code
    may_follow: Set[int] = frozenset()  # the users who get those fields without having a seat
    # Others of its chain or event, to tell namesakes apart. Lists of races do not load them.
    of_other_races: Sequence[Person] = ()
    ladder: Json | None = None  # of a quick race. Lists of races do not load it
    games: Mapping[int, GameState] = field(default_factory=dict)  # by id, once they are replayed

    @property
    def people(self) -> list[Person]:
        """Everyone whom the race's page names. A person may appear twice."""
        named = [*self.seats, *self.awaited, *self.queue, *self.muted, *self.kept_out]
        named += self.applicants
        users = {person.user_id for person in named} - {None}
        return [*named, *(one for one in self.of_other_races if one.user_id not in users)]

    @property
    def seats_taken(self) -> int:
        """Of the race's `seats`. A ghost takes none."""
        return sum(not seat.is_ghost for seat in self.seats)

    @cached_property
    def marks(self) -> dict[str, str]:
        return marks(self.people)

    def tally(self, seat: Seat) -> Game | Tally:
        """The game's row has the counts, unless moves have come since it was read."""
        if seat.game is None:
            return self._before_any_move
        live = self.games.get(seat.game.pk)
        return Tally.of(live.play) if live and live.seq != seat.game.seq else seat.game

    @cached_property
    def _before_any_move(self) -> Tally:
        return Tally.before_any_move(self.race)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if user_id and seat.user_id == user_id), None)


@dataclass(frozen=True, kw_only=True)
class RaceState(Summary):
    """All that a race's page or socket needs."""

    away: Sequence[str]  # the keys of players whose connection is lost
    finished_daily_user_ids: Set[int]  # only while a daily deal is sealed
    waits_for_first_moves: bool  # whether players with no move yet still mask spectators' cards
    chat: Sequence[Remark] = ()
    earlier_chat: Sequence[Remark] = ()  # of the races before it
    # By race id, the users who may read a chat. A public chat has no entry.
    chat_readers: Mapping[int, Set[int]] = field(default_factory=dict)

    @property
    def has_all_boards(self) -> bool:
        return all(seat.game_id in self.games for seat in self.seats if seat.game_id)

    def game_of(self, seat: Seat | None) -> GameState | None:
        return self.games[seat.game_id] if seat and seat.game_id else None

    def is_sealed_to(self, user_id: int | None) -> bool:
        """A heat is sealed to everyone: a second account could stop at once, and then look."""
        return self.race.is_sealed and user_id not in self.finished_daily_user_ids

    def require_unsealed_to(self, user_id: int | None) -> None:
        if self.is_sealed_to(user_id):
            raise RoundStillOn if self.race.is_heat else Sealed

    def with_play(self, game_id: int, play: Playthrough, moved_by: str) -> "RaceState":
        game = GameState(self.games[game_id].status, play, moved_by)
        return replace(self, games={**self.games, game_id: game})
