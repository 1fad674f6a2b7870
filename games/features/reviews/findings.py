"""What a review that is done has found. A side process works it out, so it has no Django."""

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
    TURNED = "turned"  # a win before one move, and after it the search ran out of steps to try
    UNLUCKY = "unlucky"  # the same, but a hint would have given that move
    UNDECIDED = "undecided"  # after the last win, the search ran out of budget
    UNKNOWN = "unknown"  # no win was found at all


def findings(game: PlayedGame, bounds: Bounds) -> Json:
    played, win = scoring_try(game), bounds.win
    verdict = _verdict(played, bounds)
    turn = None
    line: list[Json] = []
    if win:
        made = played.seqs.index(win.seq)
        position = played.positions[made]
        line = steps(playthroughs_along(Playthrough(position), ((0, move) for move in win.line)))
        if verdict in (Verdict.TURNED, Verdict.UNLUCKY):
            better = list(map(Move.parse, win.line))
            turn = turning_point(made, position, played.moves[made], better)
    slip = worst_slip(played.positions, played.moves, played.is_one_of_several)
    if slip and turn and slip.did == turn.did:
        slip = None
    return {
        "try_number": played.number,
        "winnable_at": win and win.seq,
        "lost_at": _lost_at(played, bounds.lost),
        "steps": line,
        "verdict": verdict.value,
        "turning_point": turn and _shown(turn, played),
        "slip": slip and _shown(slip, played),
    }


def _verdict(played: Try, bounds: Bounds) -> Verdict:
    if bounds.win is None:
        return Verdict.UNKNOWN
    made = played.seqs.index(bounds.win.seq)
    if made == len(played.moves):
        return Verdict.WINNABLE if bounds.win.line else Verdict.WON
    if bounds.lost != played.seqs[made + 1]:
        return Verdict.UNDECIDED
    before, after = played.positions[made : made + 2]
    advised = hint(before, max(each.score for each in played.positions[: made + 1])).move
    was_advised = advised and layout_of(before.play(advised)) == layout_of(after)
    return Verdict.UNLUCKY if was_advised else Verdict.TURNED


def _lost_at(played: Try, lost: int | None) -> int | None:
    """The number of the move that led there. Moves that were undone may lie between the two."""
    made = 0 if lost is None else played.seqs.index(lost)
    return played.seqs[made - 1] + 1 if made else lost


def _shown(moment: Moment, played: Try) -> Json:
    position = played.positions[moment.made]
    marks = [
        {"pile": pile, "depth": depth}
        for pile in (WASTE, *COLUMNS, *FOUNDATIONS)
        for depth, card in enumerate(reversed(position.face_up(pile)), start=1)
        if card in moment.cards
    ]
    marks += [{"pile": moment.gap, "depth": 0}] if moment.gap else []
    words = {"did": moment.did, "instead": moment.instead}
    return {"seq": played.seqs[moment.made], **words, "marks": marks}
