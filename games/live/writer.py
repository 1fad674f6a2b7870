"""Group commit: while one transaction is being stored, the next one's moves gather."""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial

from cachetools import TTLCache

from emperor_site.common import metrics, outages
from emperor_site.common.refusals import DATABASE_FAULTS, Locked, Unavailable
from emperor_site.common.threads import DatabaseThread, retry_while_locked
from games.races.moves import SentMoves, Verdict, play_moves
from games.races.right_of_way import right_of_way

logger = logging.getLogger(__name__)

# A transaction costs far more than a move in it. So while a crowd is playing, which is this many
# people within a second, a move waits for company: no longer than a screen takes to draw a frame.
CROWD, GATHERING_SECONDS = 10, 0.016

_NOT_STORED = "The move could not be stored. Send it again."
_play_unless_locked = partial(play_moves, skip_locked=True)


class Writer:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._waiting: list[tuple[SentMoves, asyncio.Future[Verdict]]] = []
        self._wanted = asyncio.Event()
        self._movers: TTLCache[int, None] = TTLCache(CROWD, ttl=1)
        self._store_at = 0.0

    async def play(self, sent: SentMoves) -> Verdict:
        """Returns once its good moves are committed. If their race is locked, others go first."""
        self._movers[sent.user_id] = None
        if not self._waiting and len(self._movers) == CROWD:
            self._store_at = time.monotonic() + GATHERING_SECONDS
        try:
            return await retry_while_locked(self._attempt, sent)
        except Locked as refusal:
            return Verdict(refusal=refusal)

    async def _attempt(self, sent: SentMoves) -> Verdict:
        future: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append((sent, future))
        self._wanted.set()
        if isinstance((verdict := await future).refusal, Locked):
            raise verdict.refusal
        return verdict

    async def store_a_batch(self) -> None:
        await self._wanted.wait()
        if (pause := self._store_at - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        self._wanted.clear()
        batch, self._waiting = self._waiting, []
        verdicts = await self._store([sent for sent, _ in batch])
        for (_, future), verdict in zip(batch, verdicts, strict=True):
            if not future.cancelled():
                future.set_result(verdict)

    async def _store(self, batch: Sequence[SentMoves]) -> list[Verdict]:
        try:
            with metrics.BATCHES.time():
                verdicts = await self._thread.run_once(_play_unless_locked, batch)
        except Exception as fault:
            is_of_one_game = outages.is_a_locked_row(fault) or not isinstance(
                fault, DATABASE_FAULTS
            )
            if is_of_one_game and (half := len(batch) // 2):  # it must not hold up the others
                return await self._store(batch[:half]) + await self._store(batch[half:])
            if outages.is_a_lock(fault):
                right_of_way.claim()
                refusal: Unavailable = Locked()
            elif isinstance(fault, DATABASE_FAULTS):
                refusal = Unavailable.because(fault, _NOT_STORED)
            else:
                logger.exception("A move in race %s could not be judged.", batch[0].code)
                refusal = Unavailable(_NOT_STORED)
            return [Verdict(refusal=refusal) for _ in batch]
        right_of_way.release()
        return verdicts
