"""What a side process runs. It needs no Django, and takes and returns only plain values."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from games import solver
from games.engine import VARIANTS, Move, Playthrough, Position, Rules, deal_cards, secret_seed

from . import par
from .bots import race_on
from .view import PlainView, from_plain

SEARCH_MS = 500  # of CPU time, after which a search for a deal begins no other seed


class Search(NamedTuple):
    tried: int  # seeds
    ms: int
    found: tuple[str, list[str], str] | None  # a seed, its line to the target, and its grade


def find_deal(variant: str, target: int, grades: Sequence[str]) -> Search:
    """Try secret seeds for a short while, until one is proven and has one of the `grades`."""
    began, tried, ms, found = time.process_time(), 0, 0, None
    wanted = [grade for grade in solver.Grade if grade in grades]
    while not found and ms < SEARCH_MS:
        seed = secret_seed()
        if proof := solver.prove(VARIANTS[variant], seed, target, wanted):
            found = seed, list(map(str, proof.line)), proof.grade.value
        tried, ms = tried + 1, round(1000 * (time.process_time() - began))
    return Search(tried, ms, found)


def bot_moves(
    rules: Rules, seed: str, level: solver.Level, style_seed: int, made: Sequence[str], more: int
) -> list[str]:
    """At least `more` moves that follow those `made`. With fewer, the bot's game is over."""
    play = Playthrough.deal(rules, deal_cards(seed)).replay((0, move) for move in made)
    return list(map(str, race_on(play, level, style_seed, more)))


def moves_of_bots(jobs: Sequence[tuple[Any, ...]]) -> list[list[str]]:
    """For each of the `jobs`, which are the arguments of `bot_moves`."""
    return [bot_moves(*job) for job in jobs]


def par_line(rules: Rules, seed: str, proof: Sequence[str]) -> list[str]:
    """It is empty if no line is found."""
    deal = Position.deal(rules, deal_cards(seed))
    return list(map(str, par.par_line(deal, list(map(Move.parse, proof))) or []))


def hint(view: PlainView, best: int) -> tuple[str | None, solver.Hint]:
    """The move is returned separately, as text: an unpickled `Move` does not equal the original."""
    found = solver.hint(from_plain(view), best)
    return found.move.text if found.move else None, found._replace(move=None)
