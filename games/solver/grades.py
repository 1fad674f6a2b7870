"""How hard a deal is for players who cannot peek: the whole game, or the way to a sprint's line."""

from collections.abc import Collection
from enum import StrEnum
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine import Move, Position, Rules
from games.engine.cards import CARDS

from .bots import SKILLS, Level, Skill, play_out
from .careless import Mover, obvious_move, one_try, random_move

JURY = 8  # how many bots play a whole game to grade it
# How many tries each kind of player gets at a sprint.
OBVIOUS_TRIES, RANDOM_TRIES, FAIR_TRIES = 4, 4, 2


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


def grade_of(deal: Position) -> Grade:
    """The verdict of a few honest bots, each with its own style. A deal always gets the same."""
    scale = SCALES[deal.rules.variant.key]
    games = (play_out(deal, scale.skill, _random_for(deal, juror)) for juror in range(JURY))
    return scale.grade([game.score for game in games])


def graded_sprint(deal: Position, grades: Collection[Grade]) -> Proof | None:
    """A juror's way to the line, if the deal is plainly of one of the `grades`."""
    random = _random_for(deal, 0)
    obvious = (_careless_line(deal, obvious_move, random) for _ in range(OBVIOUS_TRIES))
    if line := next(obvious):
        return Proof(line, Grade.EASY) if Grade.EASY in grades and all(obvious) else None
    mashed = (_careless_line(deal, random_move, random) for _ in range(RANDOM_TRIES))
    if set(grades) <= {Grade.EASY} or any(obvious):
        return None
    fair = (_planned_line(deal, Level.FAIR, random) for _ in range(FAIR_TRIES))
    if line := next(fair):
        is_medium = Grade.MEDIUM in grades and not any(mashed) and all(fair)
        return Proof(line, Grade.MEDIUM) if is_medium else None
    if Grade.HARD not in grades or any(mashed) or any(fair):
        return None
    line = _planned_line(deal, Level.MASTER, random)
    return Proof(line, Grade.HARD) if line else None


def _random_for(deal: Position, juror: int) -> Random:
    return Random(f"{''.join(card.text for card in deal.stock)}/{juror}")


def _careless_line(deal: Position, mover: Mover, random: Random) -> list[Move]:
    """Empty if the player gets stuck."""
    steps = list(one_try(deal, mover, random))
    return [move for move, _ in steps] if steps and steps[-1][1].is_won else []


def _planned_line(deal: Position, level: Level, random: Random) -> list[Move]:
    game = play_out(deal, SKILLS[level], random)
    return game.moves if game.score >= deal.rules.target else []
