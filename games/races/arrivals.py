"""Moves that have reached this worker, and are not yet judged.

A move is timed by its arrival. So a race does not end while one that came in time is waiting.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

_codes: dict[Callable[[], datetime | None], str] = {}


@contextmanager
def awaited(code: str, first_arrival: Callable[[], datetime | None]) -> Iterator[None]:
    """For a socket or a request, which can tell any thread since when it has been waiting."""
    _codes[first_arrival] = code
    try:
        yield
    finally:
        del _codes[first_arrival]


def any_before(code: str, deadline: datetime) -> bool:
    times = (first_arrival() for first_arrival, of in _codes.copy().items() if of == code)
    return any(time < deadline for time in times if time)
