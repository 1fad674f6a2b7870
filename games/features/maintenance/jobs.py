"""Carrying on after maintenance, and reminding an operator who has left it on."""

import logging

from emperor_site.common.threads import shared_thread
from games.background.jobs import Job
from games.races import maintenance

from .resuming import steps_to_resume
from .words import REMINDER

logger = logging.getLogger(__name__)


async def resume_what_waited() -> bool:
    for step in await shared_thread.run(steps_to_resume):
        await shared_thread.run(step)
    return False


def remind() -> None:
    if maintenance.current().is_on:
        logger.warning(REMINDER)


JOBS = [Job(resume_what_waited, every=1), Job(remind, every=600)]
