"""Places in a race."""

from bisect import bisect_left
from collections.abc import Iterable


def places(results: Iterable[tuple[int, int]]) -> list[int]:
    """The place of each `(best, best_ms)`: the highest best leads, then whoever reached it first.

    Players equal in both share a place, and the next place is left out: 1, 1, 3.
    """
    keys = [(-best, best_ms) for best, best_ms in results]
    order = sorted(keys)
    return [bisect_left(order, key) + 1 for key in keys]
