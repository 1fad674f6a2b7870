"""Deals that are proven winnable, and how hard they are for bots that cannot peek."""

import time
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from games.engine import Move, Position, Rules, Variant, deal_cards
from games.engine.cards import CARDS

from .bots import Skill, play_out
from .search import solve

SEARCH_SECONDS = 1.5  # of CPU time. A new deal is a better bet than a longer search.
JURY = 6


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Proof(NamedTuple):
    line: list[Move]
    grade: Grade


class Scale(NamedTuple):
    skill: Skill
    medium_from: float  # the jury's mean score
    easy_from: float


SCALES = {
    "emperor": Scale(Skill(12, 50, 0.3), 20, 45),
    "rank-and-file": Scale(Skill(2, 4, 0.5), 50, 90),
    "forty-thieves": Scale(Skill(12, 50, 0.3), 35, 55),
}


def prove(variant: Variant, seed: str) -> Proof | None:
    """A win without worrying back, and the deal's grade. None if no win is found soon."""
    position = Position.deal(Rules(variant), deal_cards(seed))
    line = solve(position, SEARCH_SECONDS, time.process_time)
    return None if line is None else Proof(line, grade(variant, jury_scores(position)))


def jury_scores(position: Position) -> list[int]:
    """What a few bots of different styles score on a deal."""
    variant = position.rules.variant
    skill = SCALES[variant.key].skill
    return [play_out(position, skill.player(variant, seed)).score for seed in range(JURY)]


def grade(variant: Variant, scores: list[int]) -> Grade:
    scale, mean = SCALES[variant.key], fmean(scores)
    if mean >= scale.easy_from and len(CARDS) in scores:
        return Grade.EASY
    return Grade.MEDIUM if mean >= scale.medium_from else Grade.HARD
