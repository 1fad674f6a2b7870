"""Moves and their notation: `draw`, `undo`, `restart`, `w-t4`, `t3-t7x4`, `t3-f`."""

import re
from dataclasses import dataclass
from functools import cache

from .errors import Cause, InvalidMove

WASTE = "w"
FOUNDATION = "f"  # as a target: whichever foundation takes the card
COLUMNS = tuple(f"t{number}" for number in range(1, 11))
FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))

_MAX_TYPED_LENGTH = 40
_COLUMN = "t(?:10|[1-9])"
_ONE_CARD = re.compile(rf"(w|f[1-8]|{_COLUMN})-(f|{_COLUMN})")
_RUN = re.compile(rf"({_COLUMN})-({_COLUMN})x([2-9]|[1-9][0-9])")


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """A move. There is one object for each text: get it from `parse` or `between`."""

    text: str
    source: str = ""
    target: str = ""
    count: int = 1

    def __str__(self) -> str:
        return self.text

    @staticmethod
    def parse(text: object) -> "Move":
        """Read a move, in any letter case and with any spaces."""
        if isinstance(text, str) and len(text) <= _MAX_TYPED_LENGTH:
            if known := _BY_TEXT.get(text):
                return known
            clean = "".join(text.lower().split())
            if known := _BY_TEXT.get(clean):
                return known
            if match := _ONE_CARD.fullmatch(clean):
                return Move.between(match[1], match[2])
            if match := _RUN.fullmatch(clean):
                return Move.between(match[1], match[2], int(match[3]))
        raise InvalidMove(Cause.NOT_A_MOVE)

    @staticmethod
    @cache
    def between(source: str, target: str, count: int = 1) -> "Move":
        text = f"{source}-{target}" + (f"x{count}" if count > 1 else "")
        return _BY_TEXT.setdefault(text, Move(text, source, target, count))


DRAW = Move("draw")
UNDO = Move("undo")
RESTART = Move("restart")
_BY_TEXT = {move.text: move for move in (DRAW, UNDO, RESTART)}
