"""Whether a game was played faster than a person can decide.

Only the average from the start counts, because a restored connection delivers many moves at once.
"""

from collections.abc import Iterable

from .moves import FOUNDATION, WASTE, Move

FEWEST_DECISIONS = 30
MOST_A_SECOND = 2
_ONE_GESTURE_MS = 100


def decisions(log: Iterable[tuple[int, str]]) -> tuple[int, int]:
    """How many moves of a log took a decision each, and the time of the last of them.

    Draws and undos can be tapped out blindly. Foundation moves may be autoplay or auto-finish, and
    moves between columns that come together may be one shift.
    """
    count = last_ms = 0
    shifted_at = None
    for ms, text in log:
        move = Move.parse(text)
        if move.target in ("", FOUNDATION):
            continue
        if move.source == WASTE or shifted_at is None or ms - shifted_at > _ONE_GESTURE_MS:
            count, last_ms = count + 1, ms
        shifted_at = None if move.source == WASTE else ms
    return count, last_ms


def is_inhuman(count: int, ms: int) -> bool:
    return count >= FEWEST_DECISIONS and count > MOST_A_SECOND * ms / 1000
