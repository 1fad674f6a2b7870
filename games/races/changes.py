"""Change notices: what tells the sockets and the background tasks that something was committed.

A notice only saves its receiver a query. Any of them may be lost, repeated or late.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal

from games.models import Race


class RaceChanged(NamedTuple):
    """Its settings, status or seats, or a game's status."""

    code: str
    version: int
    ended_game: int | None = None  # its id, if that game's end is all that is new in this version


class ChatChanged(NamedTuple):
    code: str
    chat_version: int


class MovesMade(NamedTuple):
    """In a game that goes on."""

    code: str
    version: int  # the race's
    game_id: int
    seq: int  # the game's, before these moves
    moves: Sequence[tuple[int, str]]  # each with its time on the race clock
    moved_by: str


class FeedChanged(NamedTuple):
    """Something other than a race that sockets follow, such as an event."""

    feed: str
    key: str


Change = RaceChanged | ChatChanged | MovesMade | FeedChanged

# Sent with `changes` after their commit, in the thread that committed.
changes_committed = Signal()


def announce(*changes: Change) -> None:
    if changes:
        transaction.on_commit(lambda: changes_committed.send(None, changes=changes))


def announce_change(feed: str, *keys: object) -> None:
    """To the sockets that follow these keys of a feed."""
    announce(*(FeedChanged(feed, str(key)) for key in keys))


def raise_versions_and_announce(races: QuerySet[Race]) -> None:
    """Raise the versions of these locked races, so that their sockets reload them."""
    races.update(version=F("version") + 1)
    announce_versions(races)


def announce_versions(races: QuerySet[Race]) -> None:
    """After an `update` that has raised them."""
    announce(*(RaceChanged(*row) for row in races.values_list("code", "version")))


def save_and_announce(race: Race, *, ended_game: int | None = None) -> Race:
    """Store and announce a change to a locked race, or to its seats or its games' statuses."""
    race.version += 1
    race.save()
    announce(RaceChanged(race.code, race.version, ended_game))
    return race
