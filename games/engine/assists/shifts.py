"""Moving a run a card at a time, by way of empty columns."""

from functools import lru_cache

from games.engine.moves import COLUMNS, Move
from games.engine.playthrough import Playthrough
from games.engine.position import Position


def shifts(position: Position) -> dict[Move, tuple[Move, ...]]:
    """For each run that can be shifted, the move it amounts to and the moves that do it."""
    variant = position.rules.variant
    if variant.moves_runs or all(cards for _, cards in position.columns):
        return {}
    bases, empty = position.bases()
    longest = 2 ** len(empty)

    found = {}
    for source, (hidden, cards) in zip(COLUMNS, position.columns, strict=True):
        for count in range(2, min(variant.run_length(cards), longest) + 1):
            targets = bases.get(variant.needs[cards[-count].number], [])
            spare = tuple(empty[:count])  # it uses no more, and fewer are more often in the cache
            # A whole column would only change places with a gap.
            for target in targets + empty if count < len(hidden) + len(cards) else targets:
                if line := _line(source, target, count, spare):
                    found[Move.between(source, target, count)] = line
    return found


def last_shift(play: Playthrough) -> tuple[Move, ...]:
    """The latest moves that were not undone, if together they shifted a run."""
    position, recent = play.position, play.recent
    variant = position.rules.variant
    # A shift ends by taking the last parked card out of its column.
    if variant.moves_runs or len(recent) < 3 or position.face_up(recent[-1].source):
        return ()
    target = recent[-1].target
    _, empty = position.bases()
    sources = {move.source for move in recent if move.source != target}
    lines = (
        _line(source, target, count, tuple(name for name in empty if name != source))
        for source in sources
        for count in range(2, variant.run_length(position.face_up(target)) + 1)
    )
    return max((line for line in lines if line == recent[-len(line) :]), key=len, default=())


@lru_cache(maxsize=4096)
def _line(source: str, target: str, count: int, empty: tuple[str, ...]) -> tuple[Move, ...]:
    """As in the Towers of Hanoi, but each spare column only doubles what can move."""
    if count == 1:
        return (Move.between(source, target),)
    spare = tuple(name for name in empty if name != target)
    if count > 2 ** len(spare):
        return ()
    parking, others = spare[0], spare[1:]
    parked = max(1, count - 2 ** len(others))
    return (
        _line(source, parking, parked, others)
        + _line(source, target, count - parked, others)
        + _line(parking, target, parked, others)
    )
