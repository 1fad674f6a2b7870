"""Whole games by the honest player, at nine levels."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from random import Random
from typing import NamedTuple

from games.engine import Card, Move, Playthrough, Position, Rules
from games.engine.moves import DRAW, RESTART

from .lines import reordered, until_won
from .player import Player
from .view import view_of
from .weights import HONEST, MOVE_IN_A_SPRINT, SPRINTING

SHORT_SPRINT, HOME_STRAIGHT = 32, 10  # in cards
MOST_RESTARTS = 3
_SPREAD_AFTER_A_RESTART = 0.5  # at least, or it would get stuck in the same way again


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
    thrift: float = 0  # how much it minds wasting a move in a sprint, from 0 to 1
    lapses: float = 0  # how often it draws without looking


SKILLS = {
    Level.NOVICE: Skill(foresight=1, last_foresight=2, spread=0.7, lapses=0.15),
    Level.CASUAL: Skill(foresight=2, last_foresight=4, spread=0.6, lapses=0.07),
    Level.EASY: Skill(foresight=2, last_foresight=4, spread=0.5),
    Level.STEADY: Skill(foresight=5, last_foresight=15, spread=0.4, thrift=0.05),
    Level.FAIR: Skill(foresight=12, last_foresight=50, spread=0.3, thrift=0.15),
    Level.SHARP: Skill(foresight=60, last_foresight=400, spread=0.2, thrift=0.5),
    Level.STRONG: Skill(foresight=400, last_foresight=3000, spread=0.1, thrift=0.8),
    Level.EXPERT: Skill(foresight=600, last_foresight=4000, spread=0.06, thrift=0.9),
    Level.MASTER: Skill(foresight=900, last_foresight=5000, spread=0.03, thrift=1),
}


class Game(NamedTuple):
    moves: list[Move]
    score: int


def bot_game(rules: Rules, cards: Sequence[Card], level: Level, seed: int) -> list[Move]:
    """A bot's moves, to the win or to where it gives up. `seed` gives it a style of its own."""
    return play_out(Position.deal(rules, cards), SKILLS[level], Random(seed)).moves


def race_on(play: Playthrough, level: Level, seed: int, enough: float = math.inf) -> list[Move]:
    """A bot's next moves in a race. Stuck in a sprint, it starts over if the rules allow."""
    played: list[Move] = []
    while True:
        skill, random = SKILLS[level], Random(seed)
        if play.restarts:
            skill = skill._replace(spread=max(skill.spread, _SPREAD_AFTER_A_RESTART))
            random = Random(f"{seed}/{play.restarts}")
        moves = play_out(play.position, skill, random, enough - len(played)).moves
        play = reduce(Playthrough.play, moves, play)
        played += moves
        if len(played) >= enough or not _starts_over(play):
            return played
        play = play.play(RESTART)
        played.append(RESTART)


def play_out(position: Position, skill: Skill, random: Random, enough: float = math.inf) -> Game:
    """Only this function holds the real cards. The player gets a view each time one is turned.

    It stops early at the first card that is turned after `enough` moves.
    """
    variant, sight = position.rules.variant.key, (skill.foresight, skill.last_foresight)
    player = sprinter = Player(HONEST[variant].varied(random, skill.spread), *sight)
    if position.rules.is_sprint:
        move_cost = round(skill.thrift * MOVE_IN_A_SPRINT[variant])
        sprinter = Player(SPRINTING[variant].varied(random, skill.spread), *sight, move_cost)
    played: list[Move] = []
    while len(played) < enough and not position.is_won:
        if skill.lapses and position.stock and random.random() < skill.lapses:
            chosen = [DRAW]
        else:
            chosen = (sprinter if _is_near_the_line(position) else player).choose(view_of(position))
        # On a cramped deal most weights make the same choices, and only the order tells bots apart.
        if not (moves := reordered(chosen, random)):
            break
        moves = until_won(position, moves)
        position = reduce(Position.play, moves, position)
        played += moves
    return Game(played, position.score)


def _is_near_the_line(position: Position) -> bool:
    """Further off, playing for the line gets stuck more often than playing for the whole game."""
    target = position.rules.target
    return target <= SHORT_SPRINT or target - position.score <= HOME_STRAIGHT


def _starts_over(play: Playthrough) -> bool:
    is_short_of_a_line = play.position.rules.is_sprint and not play.position.is_won
    return is_short_of_a_line and play.can_restart and play.restarts < MOST_RESTARTS
