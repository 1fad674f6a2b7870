"""Working through the voids that moderators have ordered."""

import asyncio
import time

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from emperor_site.common.threads import shared_thread
from games.background.jobs import Job
from games.models import Game, LadderRating, Voiding
from games.races.locking import lock_and_advance
from games.races.pending import wait_for_pending_moves

from .voids import ready_notices, recount_ladder, standing, strike_out, tell_rivals

_TOLD_AT_ONCE = 50


async def work_through_voids() -> bool:
    """Rests as long as each step took, so that others get SQLite's write lock and the GIL."""
    began = time.monotonic()
    if has_worked := await shared_thread.run(take_a_step):
        await asyncio.sleep(time.monotonic() - began)
    return has_worked


def take_a_step() -> bool:
    """Returns whether there was one. Notices come last, so that each is sent once, and whole."""
    wait_for_pending_moves()
    return _void_a_game() or _recount_a_rating() or _tell_some_rivals()


def _void_a_game() -> bool:
    """Newest first, which leaves the fewest later ratings to correct. A running game waits."""
    for voiding in Voiding.objects.filter(is_done=False).order_by("pk"):
        waiting = standing(voiding.games.all())
        if game := waiting.exclude(race__finished_at=None).select_related("race").last():
            _void(game, voiding)
            return True
        if not waiting.exists():
            Voiding.objects.filter(pk=voiding.pk).update(is_done=True)
    return False


@transaction.atomic
def _void(game: Game, voiding: Voiding) -> None:
    race, _now = lock_and_advance(game.race.code)
    # Locked too, so that two workers never add to one notice at once.
    Voiding.objects.select_for_update(no_key=True).get(pk=voiding.pk)
    if standing(race.games.filter(pk=game.pk)).exists():
        strike_out(game, race, voiding)
        if voiding.moderator_id:
            text = f"Voided the result, with the player's others. {voiding.reason}"
            LogEntry.objects.log_actions(voiding.moderator_id, [game], CHANGE, text)


def _recount_a_rating() -> bool:
    if rating := LadderRating.objects.filter(recount_from__isnull=False).first():
        recount_ladder(rating.pk)
    return rating is not None


def _tell_some_rivals() -> bool:
    if is_any := ready_notices().exists():
        tell_rivals(ready_notices().order_by("pk")[:_TOLD_AT_ONCE])
    return is_any


JOBS = [Job(work_through_voids)]
