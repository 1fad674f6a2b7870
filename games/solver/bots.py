"""Whole games by the honest player, at three levels."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from games.engine import Card, Move, Position, Rules, Variant
from games.engine.moves import DRAW

from .player import Player
from .view import view_of
from .weights import HONEST


class Level(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    STRONG = "strong"


class Skill(NamedTuple):
    foresight: int
    last_foresight: int
    spread: float  # how far its weights may stray from the tuned ones

    def player(self, variant: Variant, seed: int | str) -> Player:
        weights = HONEST[variant.key].varied(Random(seed), self.spread)
        return Player(weights, self.foresight, self.last_foresight)


SKILLS = {
    Level.EASY: Skill(foresight=2, last_foresight=4, spread=0.5),
    Level.FAIR: Skill(foresight=12, last_foresight=50, spread=0.3),
    Level.STRONG: Skill(foresight=400, last_foresight=3000, spread=0.1),
}


class Game(NamedTuple):
    moves: list[Move]
    score: int


def bot_game(rules: Rules, cards: Sequence[Card], level: Level, seed: int) -> list[Move]:
    """A bot's moves, to the win or to where it gives up. `seed` gives it a style of its own."""
    return play_out(Position.deal(rules, cards), SKILLS[level].player(rules.variant, seed)).moves


def play_out(position: Position, player: Player) -> Game:
    """Only this function holds the real cards. The player gets a new view whenever one is turned."""
    played = []
    while moves := player.plan(view_of(position)).moves or ([DRAW] if position.stock else []):
        for move in moves:
            position, before = position.play(move), position
            played.append(move)
            if position.turned_a_card_since(before):
                break
    return Game(played, position.score)
