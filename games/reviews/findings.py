"""What a review that is done has found. A side process works it out, so it has no Django."""

from enum import StrEnum

from games.engine import Move, Playthrough, Position
from games.engine.moves import COLUMNS, FOUNDATIONS, RESTART, UNDO, WASTE
from games.races.boards import Json, playthroughs_along, steps
from games.solver import hint
from games.solver.layouts import layout_of

from .moments import Moment, turning_point, worst_slip
from .search import PlayedGame, Win


class Verdict(StrEnum):
    WON = "won"
    WINNABLE = "winnable"  # even where the game ended
    TURNED = "turned"  # no win was found after one move
    UNLUCKY = "unlucky"  # the same, but a hint would have given that move
    UNKNOWN = "unknown"  # no win was found at all


def findings(game: PlayedGame, win: Win | None) -> Json:
    positions, moves = game.positions(), list(map(Move.parse, game.moves))
    verdict = _verdict(positions, moves, win)
    turn = None
    line: list[Json] = []
    if win:
        start = Playthrough(positions[win.seq])
        line = steps(playthroughs_along(start, ((0, move) for move in win.line)))
    if win and verdict in (Verdict.TURNED, Verdict.UNLUCKY):
        better = list(map(Move.parse, win.line))
        turn = turning_point(win.seq, positions[win.seq], moves[win.seq], better)
    slip = worst_slip(positions, moves)
    if slip and turn and slip.did == turn.did:
        slip = None
    return {
        "steps": line,
        "verdict": verdict.value,
        "turning_point": turn and _shown(turn, positions[turn.seq]),
        "slip": slip and _shown(slip, positions[slip.seq]),
    }


def _verdict(positions: list[Position], moves: list[Move], win: Win | None) -> Verdict:
    if win is None:
        return Verdict.UNKNOWN
    if win.seq == len(moves):
        return Verdict.WINNABLE if win.line else Verdict.WON
    before, after = positions[win.seq : win.seq + 2]
    advised = None if moves[win.seq] in (UNDO, RESTART) else hint(before).move
    was_advised = advised and layout_of(before.play(advised)) == layout_of(after)
    return Verdict.UNLUCKY if was_advised else Verdict.TURNED


def _shown(moment: Moment, position: Position) -> Json:
    marks = [
        {"pile": pile, "depth": depth}
        for pile in (WASTE, *COLUMNS, *FOUNDATIONS)
        for depth, card in enumerate(reversed(position.face_up(pile)), start=1)
        if card in moment.cards
    ]
    marks += [{"pile": moment.gap, "depth": 0}] if moment.gap else []
    words = {"did": moment.did, "instead": moment.instead}
    return {"seq": moment.seq, **words, "marks": marks}
