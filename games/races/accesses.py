"""Telling features who plays or watches a running race."""

from collections.abc import Sequence

from accounts.clients import Client
from games.models import Race, RaceStatus

from .signals import race_accessed


def announce_access(code: str, clients: Sequence[Client]) -> None:
    race_accessed.send(Race, code=code, clients=clients)


def announce_if_running(race: Race, client: Client) -> None:
    """Before the start there is nothing to see, and whoever comes to join is not yet signed in."""
    if race.status == RaceStatus.RUNNING:
        announce_access(race.code, [client])
