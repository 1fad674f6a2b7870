"""The lock under which a race changes. Whoever takes it first brings the race up to date.

That may start it, play its scripts or finish it, so no action ever sees a race that is overdue.
Only scripts may lag, since they are played a slice at a time.
"""

import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import nullcontext
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils.translation import gettext_lazy as _

from emperor_site.common import limits, steady
from emperor_site.common.database import fetch, with_zone
from emperor_site.common.queues import WorkQueue, release_slot_and_connection
from emperor_site.common.refusals import NoSuchRace
from games.models import Race, RaceStatus

from . import heartbeat
from .lifecycle import advance_race
from .pending import wait_for_pending_moves

_ADVANCED_AT_ONCE = 50
PLAY_OUTS = WorkQueue(
    limits.PLAY_OUTS_UNDER_WAY, _("Many races are ending just now."), longest_pause=3
)
_PAUSE = 0.01  # seconds between slices, in which others get SQLite's one lock
_NAMES = [field.attname for field in Race._meta.fields]
_COLUMNS = ", ".join(f'"{field.column}"' for field in Race._meta.fields)


def lock_races(codes: Collection[str], *, skip_locked: bool = False) -> tuple[list[Race], datetime]:
    """Until the transaction ends. Also gives the time to judge them at, with no outage in it."""
    while True:
        races, now = _lock(codes, skip_locked), steady.now()
        if heartbeat.is_current(now):
            return races, now
        heartbeat.give_back_lost_time()


def _lock(codes: Collection[str], skip_locked: bool) -> list[Race]:
    """In order of id, so that no two ever wait for each other."""
    sql = f"SELECT {_COLUMNS} FROM games_race WHERE code = ANY(%s) ORDER BY id"
    if connection.features.has_select_for_update:
        # FOR UPDATE would also stop a foreign key's check, which takes its locks in no order.
        sql += " FOR NO KEY UPDATE SKIP LOCKED" if skip_locked else " FOR NO KEY UPDATE"
    rows = fetch(sql, [list(codes)])  # `raw` would take three times as long, for every move
    return [Race.from_db(DEFAULT_DB_ALIAS, _NAMES, list(map(with_zone, row))) for row in rows]


def lock_and_advance_all(codes: Collection[str]) -> tuple[dict[str, Race], datetime]:
    """The races, locked until the transaction ends, and the time that they have been brought to."""
    races, now = lock_races(codes)
    for race in races:
        if race.is_due(now):
            advance_race(race, now)
    return {race.code: race for race in races}, now


def lock_and_advance(code: str) -> tuple[Race, datetime]:
    races, now = lock_and_advance_all([Race.tidy_code(code)])
    if not races:
        raise NoSuchRace
    return races.popitem()[1], now


def advance(*codes: str, skip_locked: bool = False) -> bool:
    """Returns whether scripts lag, so that there is more to do at once."""
    wait_for_pending_moves()
    with transaction.atomic():
        races, now = lock_races(codes, skip_locked=skip_locked)
        are_lagging = [advance_race(race, now) for race in races if race.is_due(now)]
        return any(are_lagging)


def catch_up(code: str) -> None:
    """Advance a race, with all of its scripts, in transactions so short that moves come between."""
    if not advance(code):
        return
    with PLAY_OUTS.place():
        is_served = release_slot_and_connection()
        with PLAY_OUTS.one_at_a_time if is_served else nullcontext():
            while advance(code):
                time.sleep(_PAUSE if is_served else 0)


def next_deadlines() -> dict[tuple[str, ...], datetime]:
    """The first that are due, by the codes of the races to advance in one transaction.

    That is one race, or the heats of a round at their start. Started one by one, the last heats
    would wait for the first ones' moves.
    """
    timed = Race.objects.filter(due_at__isnull=False).order_by("due_at")[:_ADVANCED_AT_ONCE]
    together: defaultdict[tuple[int | str, Any], list[str]] = defaultdict(list)
    for code, at, status, played in timed.values_list("code", "due_at", "status", "round"):
        together[played if played and status == RaceStatus.COUNTDOWN else code, at].append(code)
    return {tuple(sorted(codes)): at for (_key, at), codes in together.items()}
