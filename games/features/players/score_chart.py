"""Where the marks of a profile's chart go. All is in percent, so that it fits any width."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from games.engine import VARIANTS
from games.engine.cards import CARDS

from .queries import Score

MOST_GAMES = 100
AVERAGED = 10
_GRID = range(0, len(CARDS) + 1, 26)


class Point(NamedTuple):
    x: float
    y: float


def draw(scores: Sequence[Score]) -> dict[str, Any] | None:
    """Games are evenly spaced, so that one evening's do not heap up. One game makes no chart."""
    if len(scores) < 2:
        return None
    xs = [round(100 * (n + 0.5) / len(scores), 2) for n in range(len(scores))]
    bests = [score.best for score in scores]
    marks = [(score, Point(x, _height(score.best))) for score, x in zip(scores, xs, strict=True)]
    played = [variant for variant in VARIANTS if variant in {score.variant for score in scores}]
    return {
        "grid": [(best, _height(best)) for best in _GRID],
        "marks": marks,
        "trend": [step for variant in played for step in pairwise(_averages(marks, variant))],
        "variants": played,
        "averaged": AVERAGED,
        "first": scores[0].at,
        "last": scores[-1].at,
        "lowest": min(bests),
        "highest": max(bests),
    }


def _averages(marks: Sequence[tuple[Score, Point]], variant: str) -> list[Point]:
    """Each variant has its own, since a change of variant would look like a change of form."""
    own = [point for score, point in marks if score.variant == variant]
    return [
        Point(point.x, round(fmean(y for _, y in own[: n + 1][-AVERAGED:]), 2))
        for n, point in enumerate(own)
    ]


def _height(best: float) -> float:
    return round(100 * (1 - best / len(CARDS)), 2)
