"""What only a finished race gives: its record and its replay. Each is built once, and cached."""

from threading import Condition

import orjson
from cachetools import LRUCache, cached
from django.utils.translation import gettext_lazy as _

from emperor_site.common import limits
from emperor_site.common.queues import WorkQueue
from emperor_site.common.refusals import (
    NoReviewYet,
    NotAllowed,
    NotFinished,
    NotFound,
)
from games.engine import Record
from games.models import Game, RaceStatus
from games.races.boards import Packed, packed_replay
from games.races.reading import recorded_games
from games.races.state import RaceState

from .readers import deal_is_public

MAX_REPLAY_MOVES = 40_000  # a full race of long games has about 30,000
REPLAYS = WorkQueue(
    limits.REPLAYS_UNDER_WAY, _("Many replays are being made just now."), longest_pause=3
)

# At the finish, a whole audience asks at once. They wait for the first, and share its answer.
_kept: LRUCache[object, Packed] = LRUCache(
    24_000_000, lambda one: len(one.plain) + len(one.gzipped)
)
_being_made = Condition()


def record_file(state: RaceState, user_id: int | None) -> Packed:
    _require_open(state, user_id)
    return _packed_record(state)


def record_json(state: RaceState, user_id: int | None) -> bytes:
    _require_open(state, user_id)
    return _record_json(state)


def replay_file(state: RaceState, user_id: int | None) -> Packed:
    """Every game, step by step, so that a client can show any moment without knowing the rules."""
    _require_open(state, user_id)
    if sum(game.seq for game in {seat.game for seat in state.seats} if game) > MAX_REPLAY_MOVES:
        raise NotAllowed(_("This race has too many moves to replay. Download its record instead."))
    return _packed_replay(state)


def _record_json(state: RaceState) -> bytes:
    """Encoded a game at a time, as encoding holds up every other thread."""
    race = state.race
    record = Record(race.rules, race.dealt.seed, race.dealt.commitment, []).as_json()
    record["games"] = [orjson.Fragment(orjson.dumps(g.as_json())) for g in recorded_games(state)]
    # While the race is sealed, even those who may read the moves do not get the seed.
    return orjson.dumps(record | {"seed": None} if race.is_sealed else record)


# A void or a deleted account changes the record, and with it the race's version.
@cached(_kept, lambda s: (s.race.code, s.race.version, s.race.is_sealed), condition=_being_made)
def _packed_record(state: RaceState) -> Packed:
    return Packed.of(_record_json(state))


# A replay names games by their players' keys, which change when an account is deleted.
@cached(_kept, lambda s: (s.race.code, *(seat.player for seat in s.seats)), condition=_being_made)
def _packed_replay(state: RaceState) -> Packed:
    with REPLAYS.place():
        logs = {game.player: game.moves for game in recorded_games(state)}
        return REPLAYS.run_in_place(packed_replay, state.race.rules, state.race.dealt.order, logs)


def finished_game(state: RaceState, user_id: int | None, player: str) -> Game:
    _require_open(state, user_id)
    for seat in state.seats:
        if seat.player == player and seat.game:
            return seat.game
    raise NotFound(_("That player has no game in this race."))


def game_of_a_public_deal(state: RaceState, user_id: int | None, player: str) -> Game:
    """For reviews and practice, which give away as much as the seed does."""
    game = finished_game(state, user_id, player)
    if not deal_is_public(state.race):
        raise NoReviewYet
    return game


def _require_open(state: RaceState, user_id: int | None) -> None:
    if state.race.status == RaceStatus.CANCELLED:
        raise NotFound(_("A cancelled race has no record."))
    if not state.race.is_finished:
        raise NotFinished
    state.require_unsealed_to(user_id)
