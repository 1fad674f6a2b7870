"""What a finished review has found. A side process runs this, so it imports no Django."""

from enum import StrEnum

from games.engine import Move, Playthrough
from games.engine.moves import COLUMNS, FOUNDATIONS, WASTE
from games.races.boards import Json, playthroughs_along, steps
from games.solver import hint
from games.solver.layouts import layout_of

from .moments import Moment, turning_point, worst_slip
from .search import Bounds
from .tries import PlayedGame, Try, scoring_try


class Verdict(StrEnum):
    WON = "won"
    WINNABLE = "winnable"  # even where the try ended
    TURNED = "turned"  # winnable before one move, and after it the search found no way left
    UNLUCKY = "unlucky"  # the same, but a hint would have given that move
    UNDECIDED = "undecided"  # after the last win, the search ran out of budget
    UNKNOWN = "unknown"  # no win was found at all


def findings(game: PlayedGame, bounds: Bounds) -> Json:
    played, win = scoring_try(game), bounds.win
    verdict = _verdict(played, bounds)
    turn = None
    line: list[Json] = []
    if win:
        index = played.seqs.index(win.seq)
        position = played.positions[index]
        line = steps(playthroughs_along(Playthrough(position), ((0, move) for move in win.line)))
        if verdict in (Verdict.TURNED, Verdict.UNLUCKY):
            better = list(map(Move.parse, win.line))
            turn = turning_point(index, position, played.moves[index], better)
    slip = worst_slip(played.positions, played.moves, played.is_one_of_several)
    if slip and turn and slip.played == turn.played:
        slip = None
    return {
        "try_number": played.number,
        "winnable_at": win and win.seq,
        "lost_at": _lost_at(played, bounds.lost),
        "steps": line,
        "verdict": verdict.value,
        "turning_point": turn and _as_json(turn, played),
        "slip": slip and _as_json(slip, played),
    }


def _verdict(played: Try, bounds: Bounds) -> Verdict:
    if bounds.win is None:
        return Verdict.UNKNOWN
    index = played.seqs.index(bounds.win.seq)
    if index == len(played.moves):
        return Verdict.WINNABLE if bounds.win.line else Verdict.WON
    if bounds.lost != played.seqs[index + 1]:
        return Verdict.UNDECIDED
    before, after = played.positions[index : index + 2]
    advised = hint(before, max(each.score for each in played.positions[: index + 1])).move
    was_advised = advised and layout_of(before.play(advised)) == layout_of(after)
    return Verdict.UNLUCKY if was_advised else Verdict.TURNED


def _lost_at(played: Try, lost: int | None) -> int | None:
    """The number of the move that led to the lost position, not of an undo that came after it."""
    index = 0 if lost is None else played.seqs.index(lost)
    return played.seqs[index - 1] + 1 if index else lost


def _as_json(moment: Moment, played: Try) -> Json:
    position = played.positions[moment.move_index]
    marks = [
        {"pile": pile, "depth": depth}
        for pile in (WASTE, *COLUMNS, *FOUNDATIONS)
        for depth, card in enumerate(reversed(position.face_up(pile)), start=1)
        if card in moment.cards
    ]
    marks += [{"pile": moment.empty_column, "depth": 0}] if moment.empty_column else []
    facts = moment.played, moment.instead
    return {"seq": played.seqs[moment.move_index], "facts": facts, "marks": marks}
