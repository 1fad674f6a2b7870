"""Recording from which browsers and addresses a running race is played and watched.

A socket or a request only adds to a list in memory. A job stores that.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import islice
from threading import Lock

from cachetools import FIFOCache
from django.utils.crypto import salted_hmac

from accounts.clients import KEPT_FOR, Client
from accounts.models import User
from emperor_site.common import steady
from emperor_site.common.networks import network_hash
from games.background.jobs import Job, hourly
from games.models import Access, Race, Seat

MOST_OF_A_SEAT = 8
MOST_WATCHERS = 100  # of a race. As many again are kept if they share something with a player
_STORED_AT_ONCE, _DELETED_AT_ONCE = 100, 500  # few, because rooms wait for the same thread

_waiting: FIFOCache[tuple[str, Client], datetime] = FIFOCache(10_000)  # by race code and client
_lock = Lock()


def note_accesses(code: str, clients: Iterable[Client]) -> None:
    now = steady.now()
    with _lock:
        for client in clients:
            _waiting.setdefault((code, client), now)


def store_accesses() -> bool:
    """Store some of those that wait. True if there are more. After a fault, they still wait."""
    with _lock:
        batch = dict(islice(_waiting.items(), _STORED_AT_ONCE))
    if batch:
        Access.objects.bulk_create(_worth_keeping(_rows_for(batch)))
    with _lock:
        for key in batch:
            _waiting.pop(key, None)
        return len(batch) == _STORED_AT_ONCE


def _rows_for(batch: dict[tuple[str, Client], datetime]) -> list[Access]:
    """None for a race or a user that has been deleted since."""
    races = dict(
        Race.objects.filter(code__in={code for code, _ in batch}).values_list("code", "pk")
    )
    user_ids = {client.user_id for _, client in batch if client.user_id}
    users = {None, *User.objects.filter(pk__in=user_ids).values_list("pk", flat=True)}
    seating = Seat.objects.filter(race__in=races.values(), user__in=user_ids)
    seats = {(race, user): pk for race, user, pk in seating.values_list("race", "user", "pk")}
    return [
        Access(
            race_id=races[code],
            user_id=client.user_id,
            seat_id=seats.get((races[code], client.user_id or 0)),
            address=client.address and network_hash(client.address).hex(),
            browser=client.browser and _browser_hash(client.browser),
            by_token=client.by_token,
            first_at=at,
        )
        for (code, client), at in batch.items()
        if code in races and client.user_id in users
    ]


def _browser_hash(browser: str) -> str:
    return salted_hmac("emperor.browser", browser, algorithm="sha256").hexdigest()[:32]


def _worth_keeping(rows: Sequence[Access]) -> list[Access]:
    """Those that are new, and for which their seat, or their race's audience, has room."""
    stored = list(Access.objects.filter(race__in={row.race_id for row in rows}))
    known = defaultdict(set)  # by race and seat
    for row in stored:
        known[row.race_id, row.seat_id].add(_client_of(row))
    of_players = {each for row in (*stored, *rows) if row.seat_id for each in row.hashes}
    kept = []
    for row in rows:
        others = known[row.race_id, row.seat_id]
        for_watchers = MOST_WATCHERS * (2 if row.hashes & of_players else 1)
        has_room = len(others) < (MOST_OF_A_SEAT if row.seat_id else for_watchers)
        if has_room and _client_of(row) not in others:
            others.add(_client_of(row))
            kept.append(row)
    return kept


def _client_of(row: Access) -> Client:
    return Client(row.user_id, row.address, row.browser, row.by_token)


def delete_old_accesses() -> bool:
    """True if there may be more."""
    old = Access.objects.filter(first_at__lte=steady.now() - KEPT_FOR)
    deleted, _ = Access.objects.filter(pk__in=old.values("pk")[:_DELETED_AT_ONCE]).delete()
    return deleted == _DELETED_AT_ONCE


JOBS = [Job(store_accesses, every=2), hourly(delete_old_accesses)]
