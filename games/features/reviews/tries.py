"""The part of a game that a review is about: the moves that stood in the try that set the score."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine import Move, Playthrough, Position, Rules, deal_cards
from games.engine.moves import RESTART, UNDO
from games.races.boards import playthroughs_along


class PlayedGame(NamedTuple):
    rules: Rules
    seed: str
    moves: Sequence[str]


class Try(NamedTuple):
    number: int  # from 1
    is_one_of_several: bool
    moves: list[Move]
    positions: list[Position]  # before each move, and after the last
    seqs: list[int]  # for each position, how long the game's whole log was by then


def moves_that_stood(moves: Sequence[Move]) -> list[int]:
    """The indexes of those that were neither undone, nor part of an earlier try."""
    standing: list[int] = []
    for index, move in enumerate(moves):
        if move is RESTART:
            standing.clear()
        elif move is UNDO:
            standing.pop()
        else:
            standing.append(index)
    return standing


def scoring_try(game: PlayedGame) -> Try:
    """The first try to reach the game's best. If no card ever went home, the longest."""
    dealt = Playthrough.deal(game.rules, deal_cards(game.seed))
    plays = playthroughs_along(dealt, ((0, text) for text in game.moves))
    moves = list(map(Move.parse, game.moves))
    restarts = [index for index, move in enumerate(moves) if move is RESTART]
    spans = list(pairwise([-1, *restarts, len(moves)]))
    if best := plays[-1].best:
        span = next(span for span in spans if plays[span[1]].best == best)
    else:
        span = max(spans, key=lambda span: span[1] - span[0])
    end = span[1]
    stood = moves_that_stood(moves[:end])
    seqs = [*stood, end]
    positions = [plays[seq].position for seq in seqs]
    number = spans.index(span) + 1
    return Try(number, bool(restarts), [moves[index] for index in stood], positions, seqs)
