"""What only a finished race gives: its record and its replay."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from threading import Condition

from cachetools import TTLCache, cached

from emperor_site.common.json_data import Json
from emperor_site.common.refusals import NotAllowed, NotFinished, NotFound, Sealed
from games.engine import Move, Playthrough
from games.models import Game, RaceStatus
from games.races.reading import record_of
from games.races.state import RaceState

from .cards import board

MAX_REPLAY_MOVES = 40_000  # a full race of long games has about 30,000


def record(state: RaceState, user_id: int | None) -> Json:
    """While the race is sealed, even those who may read the moves do not get the seed."""
    _require_open(state, user_id)
    return record_of(state).as_json() | ({"seed": None} if state.race.is_sealed else {})


def replay(state: RaceState, user_id: int | None) -> Json:
    """Every game, step by step, so that a client can show any moment without knowing the rules."""
    _require_open(state, user_id)
    if sum(game.seq for game in state.games.values()) > MAX_REPLAY_MOVES:
        raise NotAllowed("This race has too many moves to replay. Download its record instead.")
    return _replay(state)


# At the finish, a whole audience asks at once. They wait for the first, and share its answer.
@cached(
    TTLCache(MAX_REPLAY_MOVES, 30, getsizeof=lambda r: 1 + sum(map(len, r["games"].values()))),
    key=lambda state: state.race.code,
    condition=Condition(),
)
def _replay(state: RaceState) -> Json:
    start = Playthrough.deal(state.race.rules, state.race.dealt.cards)
    games = {
        game.player: steps(playthroughs_along(start, game.moves)) for game in record_of(state).games
    }
    return {"board": board(start.position), "games": games}


def finished_game(state: RaceState, user_id: int | None, player: str) -> Game:
    _require_open(state, user_id)
    for seat in state.seats:
        if seat.player == player and seat.game:
            return seat.game
    raise NotFound("That player has no game in this race.")


def steps(plays: Sequence[Playthrough]) -> list[Json]:
    """Each move from one playthrough to the next, with the parts of the board that it changed."""
    found = []
    boards = pairwise(board(play.position) for play in plays)
    for play, (before, after) in zip(plays[1:], boards, strict=True):
        changes = {part: value for part, value in after.items() if value != before[part]}
        if "columns" in changes:
            columns = enumerate(after["columns"])
            changes["columns"] = {n: pile for n, pile in columns if pile != before["columns"][n]}
        found.append({"ms": play.ms, "move": str(play.last_move), "changes": changes})
    return found


def _require_open(state: RaceState, user_id: int | None) -> None:
    if state.race.status == RaceStatus.CANCELLED:
        raise NotFound("A cancelled race has no record.")
    if not state.race.is_finished:
        raise NotFinished
    if state.is_sealed_to(user_id):
        raise Sealed


def playthroughs_along(start: Playthrough, log: Iterable[tuple[int, str]]) -> list[Playthrough]:
    plays = [start]
    for ms, text in log:
        plays.append(plays[-1].play(Move.parse(text), ms))
    return plays
