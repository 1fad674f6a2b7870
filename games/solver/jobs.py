"""What a side process runs. It has no Django, and gets and gives only plain values."""

import time
from collections.abc import Sequence

from games import solver
from games.engine import VARIANTS, Playthrough, Rules, deal_cards

from .view import PlainView, from_plain

REVIEW_SECONDS = 2  # of CPU, for each position


def prove(variant: str, seed: str) -> tuple[list[str], str] | None:
    """A winning line and the deal's grade."""
    proof = solver.prove(VARIANTS[variant], seed)
    return (list(map(str, proof.line)), proof.grade.value) if proof else None


def bot_game(rules: Rules, seed: str, level: solver.Level, temperament: int) -> list[str]:
    return list(map(str, solver.bot_game(rules, deal_cards(seed), level, temperament)))


def win_after(rules: Rules, seed: str, log: Sequence[tuple[int, str]]) -> list[str] | None:
    position = Playthrough.deal(rules, deal_cards(seed)).replay(log).position
    line = solver.solve(position, REVIEW_SECONDS, time.process_time)
    return None if line is None else list(map(str, line))


def hint(view: PlainView, best: int) -> tuple[str | None, str]:
    move, reason = solver.hint(from_plain(view), best)
    return move.text if move else None, reason
