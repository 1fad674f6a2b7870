"""Boards: a player's own, and everyone's."""

from collections.abc import Iterable

from emperor_site.common.json_data import Json
from games.engine import Card, Move, Playthrough, assists
from games.engine.moves import UNDO
from games.races.boards import board
from games.races.state import GameState, RaceState

from .readers import Sight


def game(own: GameState) -> Json:
    """A game, for its player."""
    return {
        "seq": own.seq,
        "status": own.status,
        "legal": sorted(_texts(own.play.legal_moves())) if own.is_playing else [],
        "board": board(own.play.position),
        "offers": _offers(own.play) if own.is_playing else {},
    } | (
        {"last": {"move": str(own.play.last_move), "player": own.moved_by}} if own.moved_by else {}
    )


def boards(state: RaceState, sight: Sight) -> dict[str, Json]:
    if sight is Sight.NONE:
        return {}
    unseen: set[Card] = set()
    if sight is Sight.MASKED:
        unseen.update(*(g.play.position.face_down for g in state.games.values() if g.is_playing))
    games = ((seat.player, state.game_of(seat)) for seat in state.seats)
    return {player: board(game.play.position, unseen) for player, game in games if game}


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


def _texts(things: Iterable[Card | Move]) -> list[str]:
    return [thing.text for thing in things]
