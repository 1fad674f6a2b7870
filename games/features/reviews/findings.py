"""What a finished review has found. A side process runs this, so it imports no Django."""

from collections.abc import Sequence
from enum import StrEnum

from games.engine import Move, Playthrough, Position, deal_cards
from games.engine.moves import COLUMNS, FOUNDATIONS, RESTART, WASTE
from games.races.boards import Json, playthroughs_along, steps
from games.solver import hint
from games.solver.layouts import layout_of

from .choice import Choice, Kind
from .moments import Moment, breakthrough, turning_point, worst_slip
from .search import Bounds
from .tries import PlayedGame, Try, scoring_try


class Verdict(StrEnum):
    WON = "won"
    WINNABLE = "winnable"  # even where the try ended
    TURNED = "turned"  # winnable before one move, and after it the search found no way left
    UNLUCKY = "unlucky"  # the same, but a hint would have given that move
    UNDECIDED = "undecided"  # after the last win, the search ran out of budget
    UNKNOWN = "unknown"  # no win was found at all


def findings(
    game: PlayedGame, bounds: Bounds, par: Sequence[str] = (), choice: Choice | None = None
) -> Json:
    played, win = scoring_try(game), bounds.win
    verdict = _verdict(played, bounds)
    turn = None
    line: list[Json] = []
    if win:
        index = played.seqs.index(win.seq)
        position = played.positions[index]
        line = _steps(position, win.line)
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
        "par": len(par) or None,
        "par_steps": _steps(played.positions[0], par),
        "choice": choice and _choice_as_json(choice, game, played),
    }


def _steps(position: Position, line: Sequence[str]) -> list[Json]:
    return steps(playthroughs_along(Playthrough(position), ((0, move) for move in line)))


def _verdict(played: Try, bounds: Bounds) -> Verdict:
    if bounds.win is None:
        return Verdict.UNKNOWN
    index = played.seqs.index(bounds.win.seq)
    if index == len(played.moves):
        return Verdict.WINNABLE if bounds.win.line else Verdict.WON
    if bounds.lost != played.seqs[index + 1]:
        return Verdict.UNDECIDED
    best = max(each.score for each in played.positions[: index + 1])
    is_unlucky = _hint_agrees(played.positions[index], played.moves[index], best)
    return Verdict.UNLUCKY if is_unlucky else Verdict.TURNED


def _hint_agrees(position: Position, move: Move, best: int) -> bool:
    if move is RESTART or (advised := hint(position, best).move) is None:
        return False
    return layout_of(position.play(advised)) == layout_of(position.play(move))


def _lost_at(played: Try, lost: int | None) -> int | None:
    """The number of the move that led to the lost position, not of an undo that came after it."""
    index = 0 if lost is None else played.seqs.index(lost)
    return played.seqs[index - 1] + 1 if index else lost


def _choice_as_json(choice: Choice, game: PlayedGame, played: Try) -> Json:
    """A slip may lie in another try than the one that set the score."""
    seq, move = choice.seq, Move.parse(game.moves[choice.seq])
    dealt = Playthrough.deal(game.rules, deal_cards(game.seed))
    position = dealt.replay((0, text) for text in game.moves[:seq]).position
    if choice.kind == Kind.BREAKTHROUGH:
        moment = breakthrough(seq, position, move, played.moves[played.seqs.index(seq) + 1 :])
    else:
        moment = turning_point(seq, position, move, list(map(Move.parse, choice.line)))
    return _moment_as_json(moment, seq, position) | {
        "kind": choice.kind,
        "cost": choice.cost,
        "unlucky": bool(choice.line) and _hint_agrees(position, move, position.score),
        "steps": _steps(position, choice.line),
    }


def _as_json(moment: Moment, played: Try) -> Json:
    index = moment.move_index
    return _moment_as_json(moment, played.seqs[index], played.positions[index])


def _moment_as_json(moment: Moment, seq: int, position: Position) -> Json:
    marks = [
        {"pile": pile, "depth": depth}
        for pile in (WASTE, *COLUMNS, *FOUNDATIONS)
        for depth, card in enumerate(reversed(position.face_up(pile)), start=1)
        if card in moment.cards
    ]
    marks += [{"pile": moment.empty_column, "depth": 0}] if moment.empty_column else []
    facts = moment.played, moment.instead
    return {"seq": seq, "facts": facts, "marks": marks}
