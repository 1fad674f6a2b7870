"""One query for a crowd: sockets that ask the same question at about the same time share a read."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .threads import shared_thread

T = TypeVar("T")

GATHERING_SECONDS = 0.03  # after a read. Whoever asks alone does not wait
MOST_KEYS = 100  # so that no read keeps the thread for long


@dataclass
class _Batch(Generic[T]):
    keys: set[str] = field(default_factory=set)
    found: Mapping[str, T] | None = None


@dataclass
class _Queue(Generic[T]):
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    gathering: _Batch[T] = field(default_factory=_Batch)
    quiet_until: float = 0


class BatchedRead(Generic[T]):
    """Calls `read` in the shared thread, with the keys of all who are waiting."""

    def __init__(self, read: Callable[[Collection[str]], Mapping[str, T]]) -> None:
        self._read = read
        self._queues: defaultdict[asyncio.AbstractEventLoop, _Queue[T]] = defaultdict(_Queue)

    async def get(self, key: str) -> T | None:
        """From a read that began after this call. None if it did not find the key."""
        queue = self._queues[asyncio.get_running_loop()]
        if len(queue.gathering.keys) == MOST_KEYS:
            queue.gathering = _Batch()
        batch = queue.gathering
        batch.keys.add(key)
        # The first in line reads for all. If it fails, or is cancelled, the next one does.
        async with queue.lock:
            if batch.found is None:
                await asyncio.sleep(queue.quiet_until - time.monotonic())
                if batch is queue.gathering:
                    queue.gathering = _Batch()
                batch.found = await shared_thread.run(self._read, batch.keys)
                queue.quiet_until = time.monotonic() + GATHERING_SECONDS
        return batch.found.get(key)
