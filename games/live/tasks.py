"""Background work that outlives its faults."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable

from redis import RedisError

from emperor_site.common.refusals import DATABASE_FAULTS

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


def supervise(work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
    """Run `work` again and again until the task is cancelled. A run that raises is logged."""

    async def repeat() -> None:
        failing = False
        while True:
            try:
                await work()
                failing = False
            except (*DATABASE_FAULTS, RedisError, OSError) as error:
                if not failing:  # one line for an outage, however long it lasts
                    logger.warning("%s is waiting for a service: %s", work.__qualname__, error)
                failing = True
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                logger.exception("%s failed, and starts again.", work.__qualname__)
                await asyncio.sleep(RETRY_SECONDS)

    # In the context of whichever request came first, it would inherit that request's executor.
    return asyncio.create_task(repeat(), name=work.__qualname__, context=contextvars.Context())
