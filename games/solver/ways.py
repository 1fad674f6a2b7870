"""Trying every line of play among the cards in view, shortest first, for a way on.

A way on turns a card or raises the best. This search skips no line that could be one, so when it
runs out of lines, there is none.
"""

from enum import Enum, auto
from itertools import chain

from games.engine import Move, Position
from games.engine.cards import CARDS

from .layouts import BLANK, Layout, LayoutRules, layout_of
from .view import View


class Finding(Enum):
    WAY_ON = auto()
    DEAD_END = auto()  # every line was tried
    UNSURE = auto()


def find_way(view: View, best: int | None, budget: int) -> tuple[Finding, list[Move]]:
    """The shortest way on among the lines that `budget` moves can cover. If it is unsure that there
    is one, it gives the shortest line that settles the most cards, which may be no line at all.

    Lines of one length count only once all have been tried. So after the first move, the search
    sees the rest of this line again, and answers with it or with a better one: it never turns back.
    If `best` is unknown, the highest score in sight is the goal, since a lower one may be no gain.
    """
    rules, start = LayoutRules(view), layout_of(view)
    enough = len(CARDS) - 1 if best is None else best

    def progress(layout: Layout) -> tuple[bool, int]:
        columns, _, heights = layout
        return BLANK in columns, max(sum(heights), best or 0)

    came_from: dict[Layout, Layout | None] = {start: None}
    most, layers = progress(start), [[start]]
    while layers[-1] and most <= (False, enough) and budget >= 0:
        further = []
        for layout in layers[-1]:
            for after in (neighbours := rules.after_each_move(layout)):
                if after not in came_from:
                    came_from[after] = layout
                    further.append(after)
            if (budget := budget - len(neighbours)) < 0:
                break
        else:
            most = max([most, *map(progress, further)])
            layers.append(further)

    gains = most > progress(start)
    if not gains and not layers[-1]:
        return Finding.DEAD_END, []
    goal = min((each for each in chain(*layers) if progress(each) == most), key=rules.unsettled)
    return Finding.WAY_ON if gains else Finding.UNSURE, _moves_to(goal, came_from, view)


def _moves_to(goal: Layout, came_from: dict[Layout, Layout | None], view: View) -> list[Move]:
    layouts = []
    while earlier := came_from[goal]:
        layouts.append(goal)
        goal = earlier
    position: Position = view
    moves = []
    for layout in reversed(layouts):
        moves.append(
            next(
                move for move in position.legal_moves() if layout_of(position.play(move)) == layout
            )
        )
        position = position.play(moves[-1])
    return moves
