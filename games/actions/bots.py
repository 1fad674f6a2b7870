"""Bots. Each thinks its whole game out as the race starts, and then plays it at a human pace."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction

from accounts.models import User
from emperor_site.common.refusals import NotAllowed
from games import engine
from games.models import Race, RaceStatus, Script, SeatKind
from games.solver import Level

from .claims import claim
from .lifecycle import lock_race, run, save
from .lobby import lock_lobby, require_room, start_if_all_ready
from .seating import require_host

# A move takes from half to one and a half times this.
SECONDS_A_MOVE = {Level.EASY: 2.4, Level.FAIR: 1.7, Level.STRONG: 1.1}


class BotJob(NamedTuple):
    code: str
    seat_id: int
    rules: engine.Rules
    seed: str
    level: Level


@transaction.atomic
def add_bot(code: str, user: User, level: str) -> Race:
    race, now = lock_lobby(code)
    require_host(race, user, now)
    if race.rated or race.together:
        raise NotAllowed(
            f"Bots do not play {'rated races' if race.rated else 'on a shared board'}."
        )
    require_room(race)
    seat_bot(race, level)
    start_if_all_ready(race, now)
    return save(race)


def seat_bot(race: Race, level: str) -> None:
    taken = set(race.seating.values_list("player", flat=True))
    number = next(n for n in range(1, len(taken) + 2) if f"bot~{level}{n}" not in taken)
    name = f"{level.title()} bot" + (f" {number}" if number > 1 else "")
    race.seating.create(
        player=f"bot~{level}{number}", name=name, kind=SeatKind.BOT, level=level, ready=True
    )


def claim_bot() -> BotJob | None:
    if (script := claim(Script.objects.filter(moves__isnull=True))) is None:
        return None
    race = script.seat.race
    return BotJob(race.code, script.pk, race.rules, race.dealt.seed, Level(script.seat.level))


@transaction.atomic
def script_bot(job: BotJob, line: Sequence[str]) -> None:
    race, now = lock_race(job.code)
    random, ms, times = Random(job.seat_id), 0, []
    for _ in range(len(line) + 1):
        ms += round(1000 * SECONDS_A_MOVE[job.level] * random.uniform(0.5, 1.5))
        times.append(ms)
    unscripted = Script.objects.filter(pk=job.seat_id, moves__isnull=True)
    written = unscripted.update(moves=list(zip(times, line, strict=False)), ending_ms=ms)
    if written and race.status == RaceStatus.RUNNING:
        run(race, now)
        save(race)
