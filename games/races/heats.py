"""The races of an event's round. A large field is split into heats, with one deal and one start."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import Race, RaceStatus, Round, Seat, Socket
from games.models.settings import MOST_SEATS, USUAL_GRACE

from .changes import save_and_announce
from .dealing import deal
from .lifecycle import cancel_locked_race, start_countdown
from .locking import lock_and_advance_all, lock_races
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
    heats = running.select_related("round")
    return [race.code for race in heats if race.round and _earlier_end(race, race.round.cut_ms)]


@transaction.atomic
def cut_heats(codes: list[str]) -> None:
    follow_cuts(*lock_races(codes))


def follow_cuts(races: Iterable[Race], now: datetime) -> None:
    """End these locked races when a win in another heat says. Usually that needs no query."""
    running = (race for race in races if race.round_id and race.status == RaceStatus.RUNNING)
    if heats := [race for race in running if race.grace not in (None, USUAL_GRACE)]:
        rounds = Round.objects.filter(pk__in={race.round_id for race in heats})
        cuts = dict(rounds.values_list("pk", "cut_ms"))
        for race in heats:
            if cut := _earlier_end(race, cuts[race.round_id or 0]):
                race.ends_at, race.due_at = cut, now
                save_and_announce(race)


def _earlier_end(race: Race, cut_ms: int | None) -> datetime | None:
    if cut_ms is None or race.ends_at is None:
        return None
    return cut if (cut := race.time_at(cut_ms)) < race.ends_at else None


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
