"""Which entrants are there, and so get a seat: those with a page open, or recently active."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime, timedelta

from django.db import transaction

from emperor_site.common import steady
from games.models import Entrant, Entry, Event, GameStatus, Race, Score, Socket
from games.models.event import OVER
from games.races.changes import announce_change

from .locking import FEED

# How long an entrant counts as there.
AFTER_ACTIVITY = timedelta(minutes=15)  # joining, moving or stopping
AFTER_PAGE_SEEN = timedelta(seconds=20)  # long enough to get from one page to the next


def note_presence(users: Mapping[str, Set[int]]) -> None:
    """`users` has, by event code, the ids of those who have the event or a round of it open."""
    now = steady.now()
    entrants = Entrant.objects.filter(event__code__in=users, entry=Entry.ENTERED)
    expiring = entrants.exclude(there_until__gt=now + AFTER_PAGE_SEEN / 2)
    rows = expiring.exclude(event__status__in=OVER).values_list("pk", "event__code", "user")
    if not (seen := {pk: code for pk, code, user in rows if user in users[code]}):
        return
    with transaction.atomic():
        # No event is locked, so waiting for a row could deadlock. The next call will get it.
        free = expiring.filter(pk__in=seen).select_for_update(skip_locked=True, of=["self"])
        Entrant.objects.filter(pk__in=free.values("pk")).update(there_until=now + AFTER_PAGE_SEEN)
        waiting = Event.objects.filter(waits_until__isnull=False, code__in=seen.values())
        free_events = waiting.select_for_update(skip_locked=True)
        Event.objects.filter(pk__in=free_events.values("pk")).update(due_at=now)
        announce_change(FEED, *set(seen.values()))


def note_sockets(users: Mapping[str, Set[int]]) -> None:
    """As `note_presence`, for those whose sockets will tell them of the next round."""
    note_presence(users)
    now = steady.now()
    entrants = Entrant.objects.filter(event__code__in=users).exclude(event__status__in=OVER)
    expiring = entrants.exclude(socket_seen_at__gt=now - AFTER_PAGE_SEEN / 2)
    rows = expiring.values_list("pk", "event__code", "user")
    if seen := [pk for pk, code, user in rows if user in users[code]]:
        with transaction.atomic():
            free = Entrant.objects.filter(pk__in=seen).select_for_update(skip_locked=True)
            Entrant.objects.filter(pk__in=free.values("pk")).update(socket_seen_at=now)


def socket_of(entrant: Entrant, now: datetime) -> Socket:
    """In a round that begins now. Whoever is following the event will connect to it."""
    is_following = entrant.socket_seen_at and now < entrant.socket_seen_at + AFTER_PAGE_SEEN
    return Socket.EXPECTED if is_following else Socket.NONE


def all_are_back(entrants: Sequence[Entrant], since: datetime, now: datetime) -> bool:
    """After an outage. A recent move keeps an entrant there, but their page must connect again."""
    cut_off = [one for one in entrants if one.socket_seen_at and one.socket_seen_at < since <= now]
    return not cut_off and all(one.is_there(now) for one in entrants)


def note_activity(race: Race, scores: Sequence[Score]) -> None:
    """Count each player's own last move or stop. The round is over, and its event is locked."""
    active = []
    for score in scores:
        if game := score.seat.game:
            has_stopped = game.status == GameStatus.RESIGNED and not game.stop_reason
            until = race.time_at((has_stopped and game.ended_ms) or game.ms) + AFTER_ACTIVITY
            if (has_stopped or game.seq) and not score.entrant.is_there(until):
                score.entrant.there_until = until
                active.append(score.entrant)
    Entrant.objects.bulk_create(
        active, update_conflicts=True, unique_fields=["pk"], update_fields=["there_until"]
    )
