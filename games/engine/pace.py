"""Whether a game was played faster than a person can decide.

Only averages from the start count. A restored connection delivers many moves at once, but none of
them sooner than it was made.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .assists import autoplay
from .moves import COLUMNS, DRAW, FOUNDATION, Move
from .playthrough import Playthrough

FEWEST_DECISIONS = 12
DECISION_MS, DRAW_MS = 400, 80  # no person keeps up a shorter time for each


class Pace(NamedTuple):
    """What a player had done by a time on the race clock."""

    decisions: int = 0
    ms: int = 0
    draws: int = 0

    @property
    def least_ms(self) -> int:
        """What a person needs for it."""
        return self.decisions * DECISION_MS + self.draws * DRAW_MS

    def is_inhuman(self, *, knows_the_deal: bool) -> bool:
        """Playing from memory may take half as long."""
        least_ms = self.least_ms / 2 if knows_the_deal else self.least_ms
        return self.decisions >= FEWEST_DECISIONS and self.ms < least_ms


def pace_of(dealt: Playthrough, log: Iterable[tuple[int, str]]) -> Pace:
    """The fastest stretch from the start that is long enough to judge, or else the longest."""
    stretches = list(_at_each_decision(dealt, log))
    judged = stretches[FEWEST_DECISIONS - 1 :] or stretches[-1:]
    return min(reversed(judged), key=lambda each: each.ms / each.least_ms, default=Pace())


def _at_each_decision(play: Playthrough, log: Iterable[tuple[int, str]]) -> Iterator[Pace]:
    """A decision puts a card where it has not been before.

    So a replayed opening, a redo, and the cards that a shifted run takes along are none. Nor is
    what the page can play by itself.
    """
    made, decisions, draws = set(), 0, 0
    for ms, text in log:
        move = Move.parse(text)
        draws += move is DRAW
        if move.target:
            position = play.position
            card = position.face_up(move.source)[-move.count]
            onto = FOUNDATION if move.target == FOUNDATION else position.face_up(move.target)[-1:]
            if (card, onto) not in made and not _may_be_automatic(move, play):
                decisions += 1
                yield Pace(decisions, ms, draws)
            made.add((card, onto))
        play = play.play(move, ms)


def _may_be_automatic(move: Move, play: Playthrough) -> bool:
    position = play.position
    if move.target == FOUNDATION:  # auto-finish, or autoplay
        return not position.face_down or move in autoplay(play)
    # A shift parks cards in empty columns.
    return move.source in COLUMNS and not position.face_up(move.target)
