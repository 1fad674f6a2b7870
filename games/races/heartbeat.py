"""Noticing that no worker ran, or that the clock has jumped.

Workers write the time to one row, every second. Whoever first finds that time far from their own
moves the races' times by the difference, under the row's lock, and so only once.
"""

import asyncio
from datetime import datetime, timedelta

from django.db import transaction

from emperor_site.common import outages, steady
from emperor_site.common.database import database_time, fetch, with_zone
from emperor_site.common.threads import writer_thread
from games.models import Heartbeat

from .lost_time import move_races

BEAT_EVERY = 1  # seconds
LONGEST_GAP = timedelta(seconds=5)
_LONGEST_LEAD = timedelta(seconds=steady.SMALLEST_JUMP)  # of one worker's clock over another's
_NONE = timedelta(0)

_uptime_at_last_beat: float | None = None


async def keep_beating(has_tried: asyncio.Event) -> None:
    """On the thread that stores moves: time counts only while they can be stored."""
    try:
        if not outages.moves.are_failing:
            with outages.heartbeats.attempt():
                await writer_thread.run(beat)
    finally:
        has_tried.set()
    await asyncio.sleep(BEAT_EVERY)


def beat() -> None:
    global _uptime_at_last_beat
    steady.follow(database_time)
    give_back_lost_time()
    uptime, now = steady.uptime(), steady.now()
    # If this process was frozen just now, the next beat must still find the gap.
    recent = Heartbeat.objects.filter(at__range=(now - LONGEST_GAP, now + _LONGEST_LEAD))
    first = {"at": now, "resumed_at": now}
    if recent.update(at=now) or Heartbeat.objects.get_or_create(pk=1, defaults=first)[1]:
        _uptime_at_last_beat = uptime


def is_current(now: datetime) -> bool:
    """Whether races may be judged at this time, with no time to give back first."""
    beats = fetch("SELECT at FROM games_heartbeat")  # none, until a worker has run
    return all(-_LONGEST_LEAD <= now - with_zone(at) <= LONGEST_GAP for [at] in beats)


def give_back_lost_time() -> None:
    """If the heartbeat has a gap. Usually it has none, and this is one query."""
    if is_current(steady.now()):
        return
    steady.follow(database_time)  # it may only be this process that is behind
    with transaction.atomic():
        # The caller may hold races that whoever has this lock is about to need.
        last = Heartbeat.objects.select_for_update(nowait=True).get()
        if is_current(now := steady.now()):
            return
        gap, lost = _gap_and_loss(now - last.at)
        move_races(gap, lost, now)
        last.at, last.resumed_at = now, now if lost else last.resumed_at + gap
        last.save()


def resumed_at() -> datetime | None:
    """When the latest outage ended, or the site first ran."""
    return Heartbeat.objects.values_list("resumed_at", flat=True).first()


def _gap_and_loss(gap: timedelta) -> tuple[timedelta, timedelta]:
    """How far to move the races, and how much of that was an outage. The uptime does not jump."""
    if _uptime_at_last_beat is None:
        return gap, max(gap, _NONE)
    really = timedelta(seconds=steady.uptime() - _uptime_at_last_beat)
    return (gap - really, _NONE) if really <= LONGEST_GAP else (gap, max(min(gap, really), _NONE))
