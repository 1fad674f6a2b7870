"""Whether a game was played faster than a person can decide.

Only averages from the start count. A restored connection delivers many moves at once, but none of
them sooner than it was made.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .assists import autoplay
from .moves import COLUMNS, FOUNDATION, Move
from .playthrough import Playthrough

FEWEST_DECISIONS = 12
MOST_A_SECOND, MOST_A_SECOND_FROM_MEMORY = 2, 4


class Pace(NamedTuple):
    """So many decisions had been made by this time on the race clock."""

    decisions: int = 0
    ms: int = 0

    def is_inhuman(self, *, knows_the_deal: bool) -> bool:
        most = MOST_A_SECOND_FROM_MEMORY if knows_the_deal else MOST_A_SECOND
        return self.decisions >= FEWEST_DECISIONS and self.decisions > most * self.ms / 1000


def pace_of(dealt: Playthrough, log: Iterable[tuple[int, str]]) -> Pace:
    """The fastest stretch from the start that is long enough to judge, or else the whole game."""
    stretches = [Pace(*each) for each in enumerate(_decision_times(dealt, log), start=1)]
    judged = stretches[FEWEST_DECISIONS - 1 :] or stretches[-1:]
    return min(reversed(judged), key=lambda each: each.ms / each.decisions, default=Pace())


def _decision_times(play: Playthrough, log: Iterable[tuple[int, str]]) -> Iterator[int]:
    """A decision puts a card where it has not been before.

    So a replayed opening, a redo, and the cards that a shifted run takes along are none. Nor are
    draws and undos, which can be tapped out blindly, or what the page can play by itself.
    """
    made = set()
    for ms, text in log:
        move = Move.parse(text)
        if move.target:
            position = play.position
            card = position.face_up(move.source)[-move.count]
            onto = FOUNDATION if move.target == FOUNDATION else position.face_up(move.target)[-1:]
            if (card, onto) not in made and not _may_be_automatic(move, play):
                yield ms
            made.add((card, onto))
        play = play.play(move, ms)


def _may_be_automatic(move: Move, play: Playthrough) -> bool:
    position = play.position
    if move.target == FOUNDATION:  # auto-finish, or autoplay
        return not position.face_down or move in autoplay(play)
    # A shift parks cards in empty columns.
    return move.source in COLUMNS and not position.face_up(move.target)
