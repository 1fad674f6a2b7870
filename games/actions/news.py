"""Word that a race has changed, given once the change is committed.

News only saves its hearers a query. Any of it may be lost, repeated or late.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction


class News(NamedTuple):
    code: str
    version: int  # the race's
    game_id: int = 0
    seq: int = 0  # the game's, before `log`
    log: Sequence[tuple[int, str]] = ()
    moved_by: str = ""
    chat_version: int = 0


# Each is called in whichever thread committed.
hearers: set[Callable[[Sequence[News]], None]] = set()


def announce(*news: News) -> None:
    def tell() -> None:
        for hear in tuple(hearers):
            hear(news)

    if news:
        transaction.on_commit(tell)
