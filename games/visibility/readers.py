"""Who may see what. A reader is known by their seat, and a spectator has none."""

from enum import Enum, auto

from games.models import Race, RaceStatus, Seat, Watch
from games.state import RaceState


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


def sight(state: RaceState, seat: Seat | None) -> Sight:
    if state.race.is_finished:
        return Sight.FULL
    if state.race.status != RaceStatus.RUNNING:
        return Sight.NONE
    if own := state.game_of(seat):
        return Sight.NONE if own.is_playing else Sight.FULL
    return _SPECTATORS[state.race.watch]


def hears_asides(state: RaceState, seat: Seat | None) -> bool:
    """Whether a reader gets what was said by those who can see other boards."""
    own = state.game_of(seat)
    return not (own and own.is_playing)


def deal_is_public(race: Race) -> bool:
    """Whether anyone, an admin included, may see the seed, the logs and all the cards."""
    return race.is_finished
