"""Assessing finished games, one at a time, in a side process."""

import asyncio
import time
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from emperor_site.common.threads import shared_thread
from games.background.jobs import Job, claim, in_side_process
from games.engine import Rules
from games.models import Assessment, Game, PendingAssessment

from .circumstances import Kind
from .flags import flag_if_suspect, way_to_peek
from .measures import Measures, measure
from .queries import affecting_others

MOST_TRIES = 3  # at a log that cannot be read. Each waits for the last one's claim to lapse
BUSY = 1 / 3  # of a core. A hall takes more, and a backlog of its games would delay its moves


class GameToAssess(NamedTuple):
    """The arguments of `measure`."""

    rules: Rules
    seed: str
    log: list[tuple[int, str]]


def claim_game() -> int | None:
    """The newest, so that no game that has just finished waits for a backlog."""
    pending = claim(PendingAssessment.objects.order_by("-pk"))
    return pending.pk if pending else None


def read_game(game_id: int) -> GameToAssess | None:
    """None for a game that is not to be assessed, which leaves the queue."""
    pending = PendingAssessment.objects.filter(pk=game_id)
    wanted = Game.objects.filter(
        pk=game_id, assessment=None, pendingassessment__tries__lt=MOST_TRIES
    )
    if (game := affecting_others(wanted).select_related("race__deal").first()) is None:
        pending.delete()
        return None
    log = list(game.moves.order_by("seq").values_list("ms", "text"))
    pending.update(tries=F("tries") + 1)
    return GameToAssess(game.race.rules, game.race.dealt.seed, log)


def store_assessment(game_id: int, found: Measures) -> None:
    """Circumstances are read before the transaction, which on SQLite holds up moves."""
    if game := Game.objects.select_related("race").filter(pk=game_id).first():
        _store(game_id, found, way_to_peek(game))


@transaction.atomic
def _store(game_id: int, found: Measures, peeking: Kind | None) -> None:
    was_pending, _ = PendingAssessment.objects.filter(pk=game_id).delete()
    if not was_pending:  # another worker was quicker, or the game went with its player's account
        return
    assessment = Assessment.objects.create(
        game_id=game_id,
        excess=found.foresight.excess,
        variance=found.foresight.variance,
        telling=found.telling,
        decisions=found.pace.decisions,
        draws=found.pace.draws,
        decisions_ms=found.pace.ms,
    )
    flag_if_suspect(assessment, peeking)


async def assess_a_game() -> bool:
    """Then it rests as long as that took, or for the job's whole pause if the worker is busy."""
    began = time.monotonic()
    if (game_id := await shared_thread.run(claim_game)) is None:
        return False
    if game := await shared_thread.run(read_game, game_id):
        found = await in_side_process(measure, *game)
        await shared_thread.run(store_assessment, game_id, found)
    rest, cpu = time.monotonic() - began, time.process_time()
    await asyncio.sleep(rest)
    return time.process_time() - cpu < BUSY * rest


JOBS = [Job(assess_a_game)]
