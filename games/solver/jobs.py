"""What a side process runs. It needs no Django, and takes and returns only plain values."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import Any

from games import solver
from games.engine import VARIANTS, Move, Position, Rules, deal_cards

from .bots import SKILLS, play_out
from .view import PlainView, from_plain


def prove(variant: str, seed: str) -> tuple[list[str], str] | None:
    """A winning line and the deal's grade."""
    proof = solver.prove(VARIANTS[variant], seed)
    return (list(map(str, proof.line)), proof.grade.value) if proof else None


def bot_moves(
    rules: Rules, seed: str, level: solver.Level, style_seed: int, made: Sequence[str], more: int
) -> list[str]:
    """At least `more` moves that follow those `made`. With fewer, the bot's game is over."""
    position = reduce(Position.play, map(Move.parse, made), Position.deal(rules, deal_cards(seed)))
    return list(map(str, play_out(position, SKILLS[level], Random(style_seed), more).moves))


def moves_of_bots(jobs: Sequence[tuple[Any, ...]]) -> list[list[str]]:
    """For each of the `jobs`, which are the arguments of `bot_moves`."""
    return [bot_moves(*job) for job in jobs]


def hint(view: PlainView, best: int) -> tuple[str | None, solver.Hint]:
    """The move is returned separately, as text: an unpickled `Move` does not equal the original."""
    found = solver.hint(from_plain(view), best)
    return found.move.text if found.move else None, found._replace(move=None)
