"""Which races an operator should wait for.

The command may be of a newer release than the database, so this reads no whole row of a race.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q

from emperor_site.common import steady
from emperor_site.common.database import database_time
from games.models import Heartbeat, Race, RaceStatus, Seat

ABANDONED_AFTER = timedelta(minutes=5)
SERVER_GONE_AFTER = timedelta(seconds=30)


class UnderWay(NamedTuple):
    awaited: int
    last_end: datetime | None  # of those, by their time limits
    others: int  # with no clock, or abandoned. They may last for weeks


def races_under_way() -> UnderWay:
    """A race that has been started and waits for its deal is one of them."""
    lately = steady.now() - ABANDONED_AFTER
    is_attended = Exists(Seat.objects.filter(race=OuterRef("pk"), seen_at__gt=lately))
    is_awaited = Q(time_limit__isnull=False) & (is_attended | Q(starts_at__gt=lately))
    races = Race.objects.filter(status__in=[RaceStatus.COUNTDOWN, RaceStatus.RUNNING])
    found = races.aggregate(
        all=Count("pk"),
        awaited=Count("pk", filter=is_awaited),
        last_end=Max("ends_at", filter=is_awaited),
    )
    return UnderWay(found["awaited"], found["last_end"], found["all"] - found["awaited"])


def server_is_stopped() -> bool:
    """No race ends then, however long one waits."""
    return Heartbeat.objects.filter(at__lt=database_time() - SERVER_GONE_AFTER).exists()
