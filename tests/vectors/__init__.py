"""Whole games with their legal moves and boards, as PySolFC plays these three variants."""

import json
from itertools import accumulate
from pathlib import Path


def _read(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


GAMES = _read("games.jsonl")
[TALL_COLUMN] = _read("tall-column.jsonl")
# These have only their moves. Each ends with the stock empty, and a way on that is easy to miss.
WAYS_ON = _read("hints.jsonl")


def vector(result, variant="emperor"):
    """The first game of a variant that ends as `result`: won, lost or playing."""
    return next(game for game in GAMES if (game["result"], game["variant"]) == (result, variant))


def moves_to(score, variant="emperor"):
    """The moves of a variant's first won game, until it has that many cards home."""
    moves = vector("won", variant)["moves"]
    scores = accumulate(move.endswith("-f") - move.startswith("f") for move in moves)
    return moves[: list(scores).index(score) + 1]
