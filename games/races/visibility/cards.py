"""What a reader gets of the boards: their own game, and the others' as a spectator."""

from collections.abc import Iterable

from emperor_site.common.json_data import Json
from games.engine import Card, Move, Playthrough, assists
from games.engine.moves import UNDO
from games.races.boards import board
from games.races.state import GameState, RaceState

from .readers import Sight


def game(own: GameState) -> Json:
    """A game, for its player."""
    shown: Json = {
        "seq": own.seq,
        "status": own.status,
        "legal": sorted(_texts(own.play.legal_moves())) if own.is_playing else [],
        "board": board(own.play.position),
        "offers": _offers(own.play) if own.is_playing else {},
    }
    if own.moved_by:
        shown["last"] = {"move": str(own.play.last_move), "player": own.moved_by}
    return shown


def boards(state: RaceState, sight: Sight) -> dict[str, Json]:
    if sight is Sight.NONE:
        return {}
    unseen = _unseen_by_a_racer(state) if sight is Sight.MASKED else set()
    games = ((seat.player, state.game_of(seat)) for seat in state.seats)
    return {player: board(game.play.position, unseen) for player, game in games if game}


def _unseen_by_a_racer(state: RaceState) -> set[Card]:
    """The cards to mask. Bots cannot peek, and a no-show would keep all cards masked for good."""
    games = (state.game_of(seat) for seat in state.seats if seat.is_person)
    playing = (game for game in games if game and game.is_playing)
    racing = (game for game in playing if game.seq or state.waits_for_first_moves)
    return set().union(*(game.play.unseen for game in racing))


def _offers(play: Playthrough) -> Json:
    """The assists that apply. Most often, none does."""
    position, offers = play.position, Json()
    if shifts := assists.shifts(position):
        offers["shifts"] = {run.text: _texts(line) for run, line in shifts.items()}
    if made := len(assists.last_shift(play)):
        offers["undo"] = [UNDO.text] * made if play.can_take_back(made) else []
    if safe := assists.autoplay(play):
        offers["autoplay"] = _texts(safe)
    if winning := assists.finish(position):
        offers["finish"] = _texts(winning)
    elif dead_end := assists.dead_end(play):
        offers["dead_end"] = dead_end
    return offers


def _texts(moves: Iterable[Move]) -> list[str]:
    return [move.text for move in moves]
