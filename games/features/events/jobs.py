"""The events' clock. Any worker may take a step, and the event's lock lets only one."""

from contextlib import suppress

from emperor_site.common.processes import SideProcess
from emperor_site.common.refusals import DATABASE_FAULTS
from games.background.jobs import Lane
from games.background.tasks import DatabaseThread

from .lifecycle import advance, due_events


async def keep_time(database: DatabaseThread, process: SideProcess) -> bool:
    for code in await database.run(due_events):
        with suppress(*DATABASE_FAULTS):  # it stays due, and the next look reports an outage
            await database.run(advance, code)
    return False


JOBS = [(Lane("events", pause=0.5, shortest_pause=0.5), keep_time)]
