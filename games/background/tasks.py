"""Asyncio tasks that repeat for as long as the worker runs, whatever goes wrong in them."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Iterable

from redis import RedisError

from emperor_site.common import outages
from emperor_site.common.refusals import DATABASE_FAULTS

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
_SERVICE_FAULTS = (*DATABASE_FAULTS, RedisError, OSError)


def supervise(
    work: Callable[[], Awaitable[None]], name: str = "", after: float = 0
) -> asyncio.Task[None]:
    """Run `work` again and again, and log its faults. It starts, and restarts, `after` seconds."""
    name = name or work.__qualname__

    async def repeat() -> None:
        await asyncio.sleep(after)
        failing = False
        while True:
            try:
                await work()
                failing = False
                continue
            except _SERVICE_FAULTS as error:
                is_known = isinstance(error, DATABASE_FAULTS) and outages.database_is_down()
                if not (failing or is_known):  # one line for an outage, however long it lasts
                    logger.warning("%s is waiting for a service: %s", name, error)
                failing = True
            except Exception:
                logger.exception("%s failed, and starts again.", name)
            await asyncio.sleep(max(RETRY_SECONDS, after))

    # In the context of whichever request came first, it would inherit that request's executor.
    return asyncio.create_task(repeat(), name=name, context=contextvars.Context())


async def cancel_all(tasks: Iterable[asyncio.Task[None]]) -> None:
    running = set(tasks)
    while running:  # again and again, since a library may swallow a cancellation
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=0.1)
