"""Who is there, so that a round seats them: whoever has the event open, or was active lately."""

from collections.abc import Mapping, Set
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Q

from emperor_site.common import steady
from games.models import Entrant, Entry, Event, GameStatus, Race, Round
from games.models.event import OVER
from games.races.changes import announce_change

from .locking import FEED

LATELY = timedelta(minutes=15)  # since they joined, moved or stopped
OPEN = timedelta(seconds=20)  # since a page was seen. It bridges the way from one page to the next


def note_presence(users: Mapping[str, Set[int]]) -> None:
    """By an event's code, those who have it or one of its rounds open."""
    now = steady.now()
    entrants = Entrant.objects.filter(event__code__in=users, entry=Entry.ENTERED)
    ageing = entrants.exclude(event__status__in=OVER).exclude(there_until__gt=now + OPEN / 2)
    rows = ageing.values_list("pk", "event__code", "user")
    if not (seen := {pk: code for pk, code, user in rows if user in users[code]}):
        return
    with transaction.atomic():
        # No event is locked, so waiting for a row could deadlock. The next stamp will do.
        free = ageing.filter(pk__in=seen).select_for_update(skip_locked=True, of=["self"])
        Entrant.objects.filter(pk__in=free.values("pk")).update(there_until=now + OPEN)
        waiting = Event.objects.filter(~Q(waits_until=None), code__in=seen.values())
        free_events = waiting.select_for_update(skip_locked=True)
        Event.objects.filter(pk__in=free_events.values("pk")).update(due_at=now)
        announce_change(FEED, *set(seen.values()))


def note_activity(played: Round, race: Race) -> None:
    """Of a round that is over, with its event locked: each player's own last move or stop."""
    rows = []
    of_the_game = ("status", "stop_reason", "seq", "ms", "ended_ms")
    for entrant, status, stop_reason, seq, ms, ended_ms in played.scores.values_list(
        "entrant", *(f"seat__game__{name}" for name in of_the_game)
    ):
        if (has_stopped := status == GameStatus.RESIGNED and not stop_reason) or seq:
            until = race.time_at(ended_ms if has_stopped else ms) + LATELY
            value = connection.ops.adapt_datetimefield_value(until)
            rows.append((value, entrant, value))
    with connection.cursor() as cursor:  # `bulk_update` would hold the lock many times as long
        sql = """
            UPDATE games_entrant SET there_until = %s
            WHERE id = %s AND (there_until IS NULL OR there_until < %s)
        """
        cursor.executemany(sql, rows)
