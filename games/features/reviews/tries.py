"""The part of a game that is reviewed: the try that set the score, without its undone moves."""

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


def kept_moves(moves: Sequence[Move]) -> list[int]:
    """The indexes of the moves that were neither undone, nor part of an earlier try."""
    kept: list[int] = []
    for index, move in enumerate(moves):
        if move is RESTART:
            kept.clear()
        elif move is UNDO:
            kept.pop()
        else:
            kept.append(index)
    return kept


def scoring_try(game: PlayedGame) -> Try:
    """The first try to reach the game's best. If no card ever went home, the longest."""
    dealt = Playthrough.deal(game.rules, deal_cards(game.seed))
    plays = playthroughs_along(dealt, ((0, text) for text in game.moves))
    moves = list(map(Move.parse, game.moves))
    spans = _spans(moves)
    if best := plays[-1].best:
        span = next(span for span in spans if plays[span[1]].best == best)
    else:
        span = max(spans, key=_length)
    end = span[1]
    kept = kept_moves(moves[:end])
    seqs = [*kept, end]
    positions = [plays[seq].position for seq in seqs]
    number = spans.index(span) + 1
    return Try(number, len(spans) > 1, [moves[index] for index in kept], positions, seqs)


def longest_try_given_up(game: PlayedGame) -> tuple[int, PlayedGame] | None:
    """Of those that ended in starting over: how many moves came before it, and the try alone."""
    if not (spans := _spans(list(map(Move.parse, game.moves)))[:-1]):
        return None
    restart, end = max(spans, key=_length)
    return restart + 1, game._replace(moves=game.moves[restart + 1 : end])


def _spans(moves: Sequence[Move]) -> list[tuple[int, int]]:
    """For each try, the index before its first move, and the one after its last."""
    restarts = [index for index, move in enumerate(moves) if move is RESTART]
    return list(pairwise([-1, *restarts, len(moves)]))


def _length(span: tuple[int, int]) -> int:
    return span[1] - span[0]
