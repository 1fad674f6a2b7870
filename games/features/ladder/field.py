"""The format of a quick race, and the bots in it. Both follow from its people's ratings."""

from bisect import bisect_right
from collections.abc import Collection
from typing import Any

from games.races.bots import BOT_PROFILES
from games.races.formats import GENTLE, SPRINT
from games.solver import Level

from .rating import Skill

GENTLE_RACES = 3
LAST_GENTLE_BOT = Level.EASY
FIELD = 3  # bots make it up to this


def has_moved_up(skill: Skill) -> bool:
    """Whether they are neither new to the ladder nor low on it."""
    return skill.races >= GENTLE_RACES and skill.rating >= BOT_PROFILES[LAST_GENTLE_BOT].rating


def format_for(people: Collection[Skill]) -> dict[str, Any]:
    return SPRINT.settings if any(map(has_moved_up, people)) else GENTLE


def bots_for(people: Collection[Skill]) -> list[str]:
    """One person gets the bots on either side of them, and two the one nearest to the lower."""
    levels, ratings = list(BOT_PROFILES), [bot.rating for bot in BOT_PROFILES.values()]
    rating = min((skill.rating for skill in people), default=Skill().rating)
    above = min(max(bisect_right(ratings, rating), 1), len(levels) - 1)
    nearest = sorted([above - 1, above], key=lambda rung: abs(ratings[rung] - rating))
    return [levels[rung] for rung in sorted(nearest[: max(0, FIELD - len(people))])]
