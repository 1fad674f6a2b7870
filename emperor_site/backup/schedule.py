"""When `serve` makes the daily backup. A process of its own does it, so that no move waits."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from threading import Event, Thread

import django
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from emperor_site.common.processes import ProcessPool
from emperor_site.common.refusals import DATABASE_FAULTS

from . import automatic

logger = logging.getLogger(__name__)

FIRST_AFTER, CHECK_EVERY, RETRY_AFTER = 1, 10, 3600  # seconds


@contextmanager
def backing_up_daily(is_our_job: Callable[[], bool]) -> Iterator[None]:
    process, stopping = ProcessPool(1), Event()

    def is_due() -> bool:
        try:
            return is_our_job() and automatic.is_daily_due()
        except DATABASE_FAULTS:  # an outage is reported elsewhere
            return False
        finally:
            connection.close()

    def keep_to_schedule() -> None:
        pause = FIRST_AFTER
        while not stopping.wait(pause):
            pause = RETRY_AFTER
            try:
                if is_due():
                    process.submit(django.setup).result()
                    path = process.submit(automatic.back_up_daily).result()
                    logger.info("Backed up to %s.", path)
                pause = CHECK_EVERY
            except Exception as error:
                if not stopping.is_set():  # which kills the process
                    _report(error)
            process.stop()

    if settings.BACKUPS:
        Thread(target=keep_to_schedule, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        process.stop()


def _report(error: Exception) -> None:
    is_explained = isinstance(error, CommandError | BrokenExecutor | OSError)
    logger.error("The daily backup failed. %s", error, exc_info=not is_explained)
    automatic.record_failure(str(error))
