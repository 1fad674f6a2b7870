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
# The tries that must all get stuck in a sprint that is not easy, besides the first obvious one.
FIRST_CARELESS = [obvious_move] + [random_move] * 4
MORE_CARELESS = {
    "emperor": [obvious_move] * 4 + [random_move] * 16,
    "rank-and-file": [obvious_move, random_move] * 2,  # hardly a deal of it would pass more
    "forty-thieves": [obvious_move] * 4 + [random_move] * 16,
}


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
    return SCALES[deal.rules.variant.key].grade([_score_of(deal, juror) for juror in range(JURY)])


def looks_easy(deal: Position) -> bool:
    """The first juror's word on a whole game. It is quick, and most easy deals pass."""
    return _score_of(deal, juror=0) >= SCALES[deal.rules.variant.key].easy_from


def _score_of(deal: Position, juror: int) -> int:
    return play_out(deal, SCALES[deal.rules.variant.key].skill, _random_for(deal, juror)).score


def graded_sprint(deal: Position, grades: Collection[Grade]) -> Proof | None:
    """A way to the line, if the deal is plainly of one of the `grades`.

    Most deals are of none, so the tries that are cheapest, and likeliest to show that, come first.
    """
    tries = _Tries(deal)
    if line := tries.careless(obvious_move):
        is_easy = Grade.EASY in grades and all(tries.careless(obvious_move) for _ in range(3))
        return Proof(line, Grade.EASY) if is_easy else None
    if set(grades) <= {Grade.EASY} or any(map(tries.careless, FIRST_CARELESS)):
        return None

    grade = Grade.MEDIUM if tries.planned(Level.FAIR) else Grade.HARD
    if grade not in grades or any(map(tries.careless, MORE_CARELESS[deal.rules.variant.key])):
        return None
    if grade is Grade.MEDIUM and not tries.planned(Level.STRONG):
        return None
    if grade is Grade.HARD and tries.planned(Level.FAIR):
        return None
    line = tries.planned(Level.MASTER)
    return Proof(line, grade) if line else None


class _Tries:
    """Each try gives its moves to the line, or none if the player got stuck."""

    def __init__(self, deal: Position) -> None:
        self._deal, self._random = deal, _random_for(deal, 0)

    def careless(self, mover: Mover) -> list[Move]:
        steps = list(one_try(self._deal, mover, self._random))
        return [move for move, _ in steps] if steps[-1][1].is_won else []

    def planned(self, level: Level) -> list[Move]:
        game = play_out(self._deal, SKILLS[level], self._random)
        return game.moves if game.score >= self._deal.rules.target else []


def _random_for(deal: Position, juror: int) -> Random:
    return Random(f"{''.join(card.text for card in deal.stock)}/{juror}")
