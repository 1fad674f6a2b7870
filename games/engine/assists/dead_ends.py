"""Proving that only pointless moves remain: none leads on to a turned card or a higher best.

There are two proofs. One tries every line of play, which is exact, but a few cards that can shuttle
give thousands of lines. The other asks only which cards could ever be uncovered, which is quick.
"""

from collections import deque
from enum import StrEnum
from functools import lru_cache

from games.engine.cards import Card
from games.engine.playthrough import Playthrough
from games.engine.position import Position

MAX_MOVES_TRIED = 300


class DeadEnd(StrEnum):
    FINAL = "final"
    UNLESS_UNDONE = "unless_undone"  # an earlier position, which undo can reach, may have a way on


def dead_end(play: Playthrough) -> DeadEnd | None:
    """None unless a proof shows that no useful move is left. Starting over does not count."""
    return None if play.position.stock else _proven_dead_end(play)


@lru_cache(maxsize=256)  # for a whole batch: a move's tally, ack and standings row all ask
def _proven_dead_end(play: Playthrough) -> DeadEnd | None:
    if not _is_dead(play.position, play.best):
        return None
    earliest = play.earliest_position
    if earliest is play.position or _is_dead(earliest, play.best):
        return DeadEnd.FINAL
    return DeadEnd.UNLESS_UNDONE


def _is_dead(position: Position, best: int) -> bool:
    if position.stock or not all(column.cards for column in position.columns):
        return False
    return _nothing_useful_can_be_uncovered(position) or _every_line_fails(position, best)


def _every_line_fails(start: Position, best: int) -> bool:
    waiting, seen, tried = deque([start]), {(len(start.waste), start.columns)}, 0
    while waiting:
        position = waiting.popleft()
        for move in position.legal_moves():
            after, tried = position.play(move), tried + 1
            if after.score > best or after.turned_a_card_since(position) or tried > MAX_MOVES_TRIED:
                return False
            if (key := (len(after.waste), after.columns)) not in seen:
                seen.add(key)
                waiting.append(after)
    return True


def _nothing_useful_can_be_uncovered(position: Position) -> bool:
    """Even if every card that was ever on top of a column stayed there, with room for any number.

    So cards that can leave their pile are simply set aside, as a pile of their own.
    """
    variant = position.rules.variant
    wanted = {(index // 2, height + 1) for index, height in enumerate(position.heights)}
    columns = [list(column.cards) for column in position.columns]
    waste = list(position.waste)
    homes = [list(pile) for pile in position.foundations] if position.rules.worry_back else []
    aside: list[list[Card]] = []
    bases: set[Card] = set()
    came_down: set[str] = set()  # where one twin left a foundation, the other may go

    def can_leave(pile: list[Card], count: int = 1) -> bool:
        if count == 1 and pile[-1].text in came_down:
            return True
        return any(variant.builds_on(pile[-count], base) for base in bases)

    changed = True
    while changed:
        tops = [pile[-1] for pile in (*columns, *aside) if pile]
        if not all(columns) or any((card.suit, card.rank) in wanted for card in tops + waste[-1:]):
            return False
        bases.update(tops)
        changed = False
        liftable = [(pile, variant.liftable(pile)) for pile in columns]
        for pile, most in liftable + [(run, len(run) - 1) for run in aside]:
            if count := next((n for n in range(1, most + 1) if can_leave(pile, n)), 0):
                aside.append(pile[-count:])
                del pile[-count:]
                changed = True
        for pile in (waste, *homes):
            if pile and can_leave(pile):
                came_down.update([] if pile is waste else [pile[-1].text])
                bases.add(pile.pop())
                changed = True
    return True
