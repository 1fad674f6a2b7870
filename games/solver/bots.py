"""Whole games by the honest player, at nine levels."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from random import Random
from typing import NamedTuple

from games.engine import Card, Move, Position, Rules

from .lines import reordered, until_won
from .player import Player
from .view import view_of
from .weights import HONEST


class Level(StrEnum):
    NOVICE = "novice"
    CASUAL = "casual"
    EASY = "easy"
    STEADY = "steady"
    FAIR = "fair"
    SHARP = "sharp"
    STRONG = "strong"
    EXPERT = "expert"
    MASTER = "master"


class Skill(NamedTuple):
    foresight: int
    last_foresight: int
    spread: float  # how far its weights may stray from the tuned ones


SKILLS = {
    Level.NOVICE: Skill(foresight=1, last_foresight=2, spread=0.7),
    Level.CASUAL: Skill(foresight=1, last_foresight=4, spread=0.6),
    Level.EASY: Skill(foresight=2, last_foresight=4, spread=0.5),
    Level.STEADY: Skill(foresight=5, last_foresight=15, spread=0.4),
    Level.FAIR: Skill(foresight=12, last_foresight=50, spread=0.3),
    Level.SHARP: Skill(foresight=60, last_foresight=400, spread=0.2),
    Level.STRONG: Skill(foresight=400, last_foresight=3000, spread=0.1),
    Level.EXPERT: Skill(foresight=500, last_foresight=3000, spread=0.07),
    Level.MASTER: Skill(foresight=600, last_foresight=3000, spread=0.05),
}

# This close to a sprint's target, scoring a card matters more than keeping the whole game winnable.
_HOME_STRAIGHT, _WORTH_OF_A_CARD_THERE = 20, 2000


class Game(NamedTuple):
    moves: list[Move]
    score: int


def bot_game(rules: Rules, cards: Sequence[Card], level: Level, seed: int) -> list[Move]:
    """A bot's moves, to the win or to where it gives up. `seed` gives it a style of its own."""
    return play_out(Position.deal(rules, cards), SKILLS[level], Random(seed)).moves


def play_out(position: Position, skill: Skill, random: Random, enough: float = math.inf) -> Game:
    """Only this function holds the real cards. The player gets a view each time one is turned.

    It stops early at the first card that is turned after `enough` moves.
    """
    weights = HONEST[position.rules.variant.key].varied(random, skill.spread)
    player = Player(weights, skill.foresight, skill.last_foresight)
    keen = player._replace(weights=weights._replace(card=weights.card + _WORTH_OF_A_CARD_THERE))
    played: list[Move] = []
    while len(played) < enough and not position.is_won:
        chosen = (keen if _is_in_home_straight(position) else player).choose(view_of(position))
        # On a cramped deal most weights make the same choices, and only the order tells bots apart.
        if not (moves := reordered(chosen, random)):
            break
        moves = until_won(position, moves)
        position = reduce(Position.play, moves, position)
        played += moves
    return Game(played, position.score)


def _is_in_home_straight(position: Position) -> bool:
    return position.rules.is_sprint and position.rules.target - position.score <= _HOME_STRAIGHT
