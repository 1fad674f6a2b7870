"""Thinking out a bot's game, in a side process."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction

from games import engine
from games.background.jobs import Lane, claim
from games.background.processes import SideProcess
from games.background.tasks import DatabaseThread
from games.models import RaceStatus, Script
from games.races.lifecycle import play_until
from games.races.locking import lock_and_advance
from games.solver import Level
from games.solver.jobs import bot_game

# A move takes from half to one and a half times this.
SECONDS_A_MOVE = {Level.EASY: 2.4, Level.FAIR: 1.7, Level.STRONG: 1.1}


class BotJob(NamedTuple):
    code: str
    seat_id: int
    rules: engine.Rules
    seed: str
    level: Level


def claim_bot() -> BotJob | None:
    if (script := claim(Script.objects.filter(moves__isnull=True))) is None:
        return None
    race = script.seat.race
    return BotJob(race.code, script.pk, race.rules, race.dealt.seed, Level(script.seat.level))


@transaction.atomic
def script_bot(job: BotJob, line: Sequence[str]) -> None:
    race, now = lock_and_advance(job.code)
    random, ms, times = Random(job.seat_id), 0, []
    for _ in range(len(line) + 1):
        ms += round(1000 * SECONDS_A_MOVE[job.level] * random.uniform(0.5, 1.5))
        times.append(ms)
    unscripted = Script.objects.filter(pk=job.seat_id, moves__isnull=True)
    written = unscripted.update(moves=list(zip(times, line, strict=False)), ending_ms=ms)
    if written and race.status == RaceStatus.RUNNING:
        play_until(race, now)


async def think_for_a_bot(database: DatabaseThread, process: SideProcess) -> bool:
    if job := await database.run(claim_bot):
        line = await process.run(bot_game, job.rules, job.seed, job.level, job.seat_id)
        await database.run(script_bot, job, line)
    return bool(job)


JOBS = [(Lane("bots"), think_for_a_bot)]
