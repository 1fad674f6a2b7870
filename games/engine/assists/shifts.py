"""Moving a run a card at a time, by way of empty columns."""

from functools import lru_cache

from ..moves import COLUMNS, Move
from ..position import Position


def shifts(position: Position) -> dict[Move, tuple[Move, ...]]:
    """For each run that can be shifted, the move it amounts to and the moves that do it."""
    variant = position.rules.variant
    if variant.moves_runs:
        return {}
    bases, empty = position.bases()
    spare = tuple(empty)

    found = {}
    for source, (hidden, cards) in zip(COLUMNS, position.columns, strict=True) if spare else ():
        for count in range(2, min(variant.run_length(cards), 2 ** len(spare)) + 1):
            targets = bases.get(variant.needs[cards[-count].number], [])
            # A whole column would only change places with a gap.
            for target in targets + empty if count < len(hidden) + len(cards) else targets:
                if line := _line(source, target, count, spare):
                    found[Move.between(source, target, count)] = line
    return found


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
