"""The races of an event's round. A large field is split into heats, with one deal and one start."""

from collections.abc import Mapping
from datetime import datetime
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import Race, RaceStatus, Round, Seat, Socket
from games.models.settings import MOST_SEATS

from .changes import save_and_announce
from .dealing import deal
from .lifecycle import cancel_locked_race, start_countdown
from .locking import lock_and_advance_all
from .settings import FEWEST_ARRANGED_SEATS


def heats_for(players: int) -> int:
    return ceil(players / MOST_SEATS)


def arrange_round(
    played: Round, players: Mapping[User, Socket], now: datetime, **settings: Any
) -> list[Seat]:
    """Races with no host and no lobby, counting down on a secret deal. It needs a transaction.

    The caller has checked their settings and who may sit in them, and knows whose socket to expect.
    """
    if played.heats > 1:  # or the fastest of hundreds would set the novices' time
        settings.setdefault("grace", None)
    fields = [list(players)[first :: played.heats] for first in range(played.heats)]
    races = [
        Race(round=played, hostless=True, seats=max(len(field), FEWEST_ARRANGED_SEATS), **settings)
        for field in fields
    ]
    deal(races[0], None, for_programs=all(player.program for player in players))
    for race in races[1:]:  # the front page shows a round once
        race.deal, race.listed = races[0].deal, False
    Race.objects.bulk_create(races)
    seats = Seat.objects.bulk_create(
        Seat(race=race, ready=True, seen_at=now, socket=players[user], **Seat.fields_for(user))
        for race, field in zip(races, fields, strict=True)
        for user in field
    )
    for race in races:
        start_countdown(race, now)
    return seats


def codes_of(races: QuerySet[Race]) -> list[str]:
    return list(races.order_by("id").values_list("code", flat=True))


def heats_to_cut() -> list[str]:
    """Those that would go on after the time that a win in another heat has left."""
    running = Race.objects.filter(status=RaceStatus.RUNNING, round__cut_ms__isnull=False)
    return [race.code for race in running.select_related("round") if _cut_of(race) != race.ends_at]


@transaction.atomic
def cut_heats(codes: list[str]) -> None:
    races, now = lock_and_advance_all(codes)
    for race in races.values():
        if race.status == RaceStatus.RUNNING:
            race.ends_at, race.due_at = _cut_of(race), now
            save_and_announce(race)


def _cut_of(race: Race) -> datetime:
    assert race.ends_at
    assert race.round
    assert race.round.cut_ms is not None
    return min(race.ends_at, race.time_at(race.round.cut_ms))


@transaction.atomic
def call_time(played: Round) -> None:
    """End its races at this instant. Each then finishes by itself, or moves would wait for all."""
    races, now = lock_and_advance_all(codes_of(played.races.all()))
    for race in races.values():
        if race.status == RaceStatus.COUNTDOWN:
            cancel_locked_race(race, now)
        elif race.status == RaceStatus.RUNNING:
            race.ends_at, race.due_at = min(now, race.ends_at or now), now
            save_and_announce(race)
