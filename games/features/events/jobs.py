"""Starting the rounds that are due. Every worker tries, and the event's lock picks one."""

import asyncio
from contextlib import suppress

from emperor_site.common.refusals import DATABASE_FAULTS
from emperor_site.common.threads import shared_thread
from games.background.jobs import SHORTEST_PAUSE, Job
from games.races.heats import cut_heats, heats_to_cut

from .lifecycle import advance, due_events


async def advance_due_events() -> bool:
    for code in await shared_thread.run(due_events):
        with suppress(*DATABASE_FAULTS):  # the event stays due, so the next run tries again
            await shared_thread.run(advance, code)
        await asyncio.sleep(SHORTEST_PAUSE)  # many may be due at once, and moves go between them
    return False


async def cut_the_other_heats() -> bool:
    if codes := await shared_thread.run(heats_to_cut):
        await shared_thread.run(cut_heats, codes)
    return False


JOBS = [Job(advance_due_events, every=0.5), Job(cut_the_other_heats, every=0.5)]
