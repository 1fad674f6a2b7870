"""Saving a change to a race, and announcing it once it is committed.

News only saves its listeners a query. Any of it may be lost, repeated or late.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction

from games.models import Race


class News(NamedTuple):
    code: str
    version: int  # the race's
    game_id: int = 0
    seq: int = 0  # the game's, before `log`
    log: Sequence[tuple[int, str]] = ()
    moved_by: str = ""
    chat_version: int = 0


# Each is called in whichever thread committed.
listeners: set[Callable[[Sequence[News]], None]] = set()


def announce(*news: News) -> None:
    def tell() -> None:
        for hear in tuple(listeners):
            hear(news)

    if news:
        transaction.on_commit(tell)


def save_and_announce(race: Race) -> Race:
    """Store and announce a change to a locked race, or to its seats or its games' statuses."""
    race.version += 1
    race.save()
    announce(News(race.code, race.version))
    return race
