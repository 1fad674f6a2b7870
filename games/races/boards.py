"""Positions and their changes, as JSON. It needs no Django, so a side process can run it.

Nothing here hides cards unless told to. `visibility` decides who may see them.
"""

import gzip
import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any, NamedTuple

import orjson

from games.engine import Card, Move, Playthrough, Position, Rules
from games.engine.cards import CARDS

MASK = "??"
Json = dict[str, Any]
Log = Iterable[tuple[int, str]]


def board(position: Position, masked: Set[Card] = frozenset()) -> Json:
    def texts(pile: tuple[Card, ...]) -> list[str]:
        return [MASK if card in masked else card.text for card in pile]

    return {
        "columns": [{"hidden": len(down), "cards": texts(up)} for down, up in position.columns],
        "foundations": position.heights,
        "waste": texts(position.waste),
        "stock": len(position.stock),
    }


def changes(before: Json, after: Json) -> Json:
    """The parts of a board that differ. Columns are keyed by index."""
    parts = {part: value for part, value in after.items() if value != before[part]}
    if "columns" in parts:
        columns = enumerate(after["columns"])
        parts["columns"] = {n: pile for n, pile in columns if pile != before["columns"][n]}
    return parts


def steps(plays: Sequence[Playthrough]) -> list[Json]:
    """Each move from one playthrough to the next, with the parts of the board that it changed."""
    boards = pairwise(board(play.position) for play in plays)
    return [
        {"ms": play.ms, "move": str(play.last_move), "changes": changes(*pair)}
        for play, pair in zip(plays[1:], boards, strict=True)
    ]


def playthroughs_along(start: Playthrough, log: Log) -> list[Playthrough]:
    plays = [start]
    for ms, text in log:
        plays.append(plays[-1].play(Move.parse(text), ms))
    return plays


class Packed(NamedTuple):
    """JSON that is ready to be sent."""

    plain: bytes
    gzipped: bytes
    digest: str

    @classmethod
    def of(cls, plain: bytes) -> "Packed":
        return cls(plain, gzip.compress(plain, 6), hashlib.sha256(plain).hexdigest()[:32])


def replay_of(rules: Rules, cards: Sequence[int], logs: Mapping[str, Log]) -> Json:
    """`cards` are card numbers, because an unpickled `Card` does not equal the original."""
    start = Playthrough.deal(rules, [CARDS[number] for number in cards])
    games = {player: steps(playthroughs_along(start, log)) for player, log in logs.items()}
    return {"board": board(start.position), "games": games}


def packed_replay(rules: Rules, cards: Sequence[int], logs: Mapping[str, Log]) -> Packed:
    return Packed.of(orjson.dumps(replay_of(rules, cards, logs), option=orjson.OPT_NON_STR_KEYS))
