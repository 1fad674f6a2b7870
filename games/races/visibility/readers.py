"""Who may see what. Each function takes a user's id, which is None for a visitor."""

from enum import Enum, auto
from typing import NamedTuple

from games.models import GameStatus, Race, RaceStatus, Watch
from games.races.state import RaceState, Summary


class Sight(Enum):
    """How much a reader sees of everyone's boards."""

    NONE = auto()
    MASKED = auto()
    FULL = auto()


_SPECTATORS: dict[str, Sight] = {
    Watch.MASKED: Sight.MASKED,
    Watch.OPEN: Sight.FULL,
    Watch.PROGRESS: Sight.NONE,
}


def sight(state: RaceState, user_id: int | None) -> Sight:
    race = state.race
    if race.status not in (RaceStatus.RUNNING, RaceStatus.FINISHED) or state.is_sealed_to(user_id):
        return Sight.NONE
    if race.is_finished:
        return Sight.FULL
    return Sight.NONE if _is_playing(state, user_id) else _SPECTATORS[race.watch]


def _is_playing(state: RaceState, user_id: int | None) -> bool:
    own = (seat := state.seat_of(user_id)) and seat.game
    return bool(own and own.status == GameStatus.PLAYING)


def may_see_private_links(summary: Summary, user_id: int | None) -> bool:
    """Whether a listed race gives this reader the codes of unlisted ones."""
    return user_id in summary.may_follow or summary.seat_of(user_id) is not None


class Reader(NamedTuple):
    """All that decides what someone gets of a race, besides their own seat and game."""

    sight: Sight
    sees_held_back_chat: bool  # the chat messages that are held back from those still playing
    is_sealed_out: bool  # from a daily deal that they have yet to finish, or from a heat
    closed_chats: frozenset[int]  # the ids of the races whose chat they may not read
    gets_private_links: bool


def reader(state: RaceState, user_id: int | None) -> Reader:
    is_sealed_out = state.is_sealed_to(user_id)
    return Reader(
        sight(state, user_id),
        not ((is_sealed_out and state.race.is_open_daily) or _is_playing(state, user_id)),
        is_sealed_out,
        frozenset(race for race, users in state.chat_readers.items() if user_id not in users),
        bool(state.private_links) and may_see_private_links(state, user_id),
    )


def deal_is_public(race: Race) -> bool:
    """Whether anyone, an admin included, may see the seed, the logs and all the cards."""
    return race.is_finished and not race.is_sealed
