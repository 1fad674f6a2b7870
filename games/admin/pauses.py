"""A chart of the time between a game's moves."""

import math
from itertools import pairwise
from statistics import median
from typing import Any

from .audit import Log

WIDTH, HEIGHT = 1000, 100
# The scale is logarithmic, since a script pauses for hundredths and a person for up to minutes.
_SHORTEST_MS, _LONGEST_MS = 10, 100_000
_WIDEST_BAR, _LOWEST_BAR = 20, 4


def chart(log: Log) -> dict[str, Any] | None:
    """A bar for each move, as one SVG path."""
    pauses = [after - before for before, after in pairwise([0, *(ms for _, ms, _ in log)])]
    if not pauses:
        return None
    step = min(WIDTH / len(pauses), _WIDEST_BAR)
    bars = (f"M{(n + 0.5) * step:.1f} {HEIGHT}v-{_height(ms):.1f}" for n, ms in enumerate(pauses))
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "bars": "".join(bars),
        "bar_width": f"{0.8 * step:.2f}",
        "moves": len(pauses),
        "median": median(pauses) / 1000,
        "longest": max(pauses) / 1000,
    }


def _height(ms: int) -> float:
    """Never nothing, so that moves which came together can still be seen."""
    share = math.log(max(ms, _SHORTEST_MS) / _SHORTEST_MS, _LONGEST_MS / _SHORTEST_MS)
    return min(max(share * HEIGHT, _LOWEST_BAR), HEIGHT)
