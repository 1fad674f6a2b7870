"""Thinking out bots' games, in a side process: a few moves for every race, and then more."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet

from emperor_site.common import steady
from emperor_site.common.refusals import NoSuchRace
from emperor_site.common.threads import shared_thread
from games import engine
from games.models import Race, RaceStatus, Script
from games.races.bots import move_times
from games.races.lifecycle import play_until
from games.races.locking import lock_and_advance
from games.solver import Level
from games.solver.jobs import moves_of_bots

from .jobs import SHORTEST_PAUSE, Job, claim, in_side_process, unclaimed

FIRST_MOVES, MOST_MOVES_AT_ONCE, MOST_BOTS_AT_ONCE = 4, 100, 8


class BotJob(NamedTuple):
    """The arguments of `bot_moves`."""

    rules: engine.Rules
    seed: str
    level: Level
    seat_id: int
    made: list[str]
    more: int


def claim_bots() -> tuple[str, list[BotJob]] | None:
    """A few of the race whose scripts have been thought out the least far."""
    unfinished = Script.objects.filter(Q(moves__isnull=True) | Q(is_partial=True))
    if not unclaimed(unfinished).exists():  # on SQLite, a transaction would take the write lock
        return None
    return _claim_of_one_race(unfinished.order_by("ending_ms", "pk"))


@transaction.atomic
def _claim_of_one_race(unfinished: QuerySet[Script]) -> tuple[str, list[BotJob]] | None:
    """All or none. A bot that stayed claimed after a fault would sit still until that lapsed."""
    if (first := claim(unfinished)) is None:
        return None
    race = Race.objects.select_related("deal").get(seating=first.pk)
    beside = unclaimed(unfinished).filter(seat__race=race)[: MOST_BOTS_AT_ONCE - 1]
    scripts, jobs = unfinished.filter(pk__in=[first.pk, *beside.values_list("pk", flat=True)]), []
    scripts.update(claimed_at=steady.now())
    for seat_id, level, steps in scripts.values_list("seat", "seat__level", "moves"):
        made = [text for _, text in steps or []]
        more = min(max(FIRST_MOVES, 2 * len(made)), MOST_MOVES_AT_ONCE)
        jobs.append(BotJob(race.rules, race.dealt.seed, Level(level), seat_id, made, more))
    return race.code, jobs


@transaction.atomic
def script_bots(code: str, jobs: Sequence[BotJob], lines: Sequence[Sequence[str]]) -> None:
    race, now = lock_and_advance(code)
    seats = race.seating.bots().values_list("pk", "level", "script__moves")
    stored = {seat_id: (level, steps or []) for seat_id, level, steps in seats}
    for job, line in zip(jobs, lines, strict=True):
        level, steps = stored[job.seat_id]
        if len(steps) != len(job.made):
            continue  # another worker was quicker
        moves = [*job.made, *line]
        times = move_times(level, job.seat_id, len(moves) + 1)
        Script.objects.filter(pk=job.seat_id).update(
            moves=list(zip(times, moves, strict=False)),
            ending_ms=times[-1],
            is_partial=len(line) >= job.more,
            next_ms=0,
            claimed_at=None,
        )
    if race.status == RaceStatus.RUNNING:
        play_until(race, now)


async def think_for_bots() -> bool:
    if claimed := await shared_thread.run(claim_bots):
        # As plain tuples, or the side process would import this module, and with it Django.
        lines = await in_side_process(moves_of_bots, [tuple(job) for job in claimed[1]])
        with suppress(NoSuchRace):  # it went with its only player's account
            await shared_thread.run(script_bots, *claimed, lines)
    return bool(claimed)


JOBS = [Job(think_for_bots, sooner_after=SHORTEST_PAUSE)]
