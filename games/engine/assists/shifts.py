"""Moving a run a card at a time, by way of empty columns."""

from functools import lru_cache

from ..moves import COLUMNS, Move
from ..position import Position


def shifts(position: Position) -> dict[Move, tuple[Move, ...]]:
    """For each run that can be shifted, the move it amounts to and the moves that do it."""
    variant = position.rules.variant
    columns = dict(zip(COLUMNS, position.columns, strict=True))
    empty = tuple(name for name, column in columns.items() if not column.cards)
    if variant.moves_runs or not empty:
        return {}

    found = {}
    for source, (hidden, cards) in columns.items():
        for count in range(2, variant.run_length(cards) + 1):
            for target, (_, below) in columns.items():
                if below:
                    fits = target != source and variant.builds_on(cards[-count], below[-1])
                else:
                    fits = count < len(hidden) + len(cards)  # or it only changes places with a gap
                if fits and (line := _line(source, target, count, empty)):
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
