"""Deals that are proven winnable, and how hard they are for bots that cannot peek."""

import time
from enum import StrEnum
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine import Move, Position, Rules, Variant, deal_cards
from games.engine.cards import CARDS

from .bots import Skill, play_out
from .search import solve

SEARCH_SECONDS = 1.0  # of CPU time. A new deal is a better bet than a longer search.
SEARCH_TABLES = 12_000  # about 8 MB. A server at rest does this work, and should stay small.
JURY = 8  # how many bots play a deal to grade it


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    def suits(self, rules: Rules) -> bool:
        """On a hard deal, often nobody reaches a sprint's target."""
        return not (rules.is_sprint and self == Grade.HARD)


class Proof(NamedTuple):
    line: list[Move]
    grade: Grade


class Scale(NamedTuple):
    skill: Skill
    medium_from: float  # the jury's mean score
    easy_from: float

    def grade(self, scores: list[int]) -> Grade:
        if fmean(scores) >= self.easy_from and len(CARDS) in scores:
            return Grade.EASY
        return Grade.MEDIUM if fmean(scores) >= self.medium_from else Grade.HARD


# The thresholds split each variant's proven deals into thirds. A better jury would win nearly every
# game of Rank and File, and a worse one hardly any of Forty Thieves.
SCALES = {
    "emperor": Scale(Skill(20, 80, 0.3), medium_from=32, easy_from=70),
    "rank-and-file": Scale(Skill(2, 4, 0.5), medium_from=39, easy_from=70),
    "forty-thieves": Scale(Skill(60, 300, 0.3), medium_from=43, easy_from=50),
}


def prove(variant: Variant, seed: str) -> Proof | None:
    """A win without worrying back, and the deal's grade. None if no win is found soon."""
    position = Position.deal(Rules(variant), deal_cards(seed))
    line = solve(position, SEARCH_SECONDS, time.process_time, most_tables=SEARCH_TABLES)
    return None if line is None else Proof(line, grade_of(position))


def grade_of(deal: Position) -> Grade:
    """The verdict of a few honest bots, each with its own style. A deal always gets the same."""
    scale, name = SCALES[deal.rules.variant.key], "".join(card.text for card in deal.stock)
    games = (play_out(deal, scale.skill, Random(f"{name}/{juror}")) for juror in range(JURY))
    return scale.grade([game.score for game in games])
