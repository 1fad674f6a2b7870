"""Every move and resignation is stored here. While one batch commits, the next one gathers."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial

from cachetools import TTLCache
from django.utils.translation import gettext_lazy as _

from emperor_site.common import metrics, outages
from emperor_site.common.refusals import DATABASE_FAULTS, Locked, Refusal, Unavailable
from emperor_site.common.threads import retry_while_locked, writer_thread
from games.races.changes import Change
from games.races.moves import SentMoves, Verdict, store_moves
from games.races.pending import pending_moves

logger = logging.getLogger(__name__)

# A transaction costs far more than a move in it. So while this many people have moved within a
# second, a move waits for others to share one: no longer than a screen takes to draw a frame.
CROWD, GATHERING_SECONDS = 10, 0.016

_NOT_STORED = _("The move could not be stored. Send it again.")
Batch = Sequence[tuple[SentMoves, asyncio.Future[Verdict]]]


class Writer:
    def __init__(self, publish: Callable[[Sequence[Change]], None]) -> None:
        self._publish = publish
        self._waiting: list[tuple[SentMoves, asyncio.Future[Verdict]]] = []
        self._wanted, self._gathered = asyncio.Event(), asyncio.Event()
        self._gathered.set()
        self._movers: TTLCache[int, None] = TTLCache(CROWD, ttl=1)

    async def play(self, sent: SentMoves, *, at_once: bool = False) -> Verdict:
        """Returns once its good moves are committed. If their race is locked, others go first."""
        if at_once:
            self._gathered.set()
        elif not self._waiting and len(self._movers) == CROWD:
            self._gathered.clear()
            asyncio.get_running_loop().call_later(GATHERING_SECONDS, self._gathered.set)
        try:
            return await retry_while_locked(self._join_next_batch, sent)
        except Locked as refusal:
            return Verdict(refusal=refusal)

    async def _join_next_batch(self, sent: SentMoves) -> Verdict:
        future: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append((sent, future))
        self._wanted.set()
        verdict = await future
        if isinstance(verdict.refusal, Locked):
            raise verdict.refusal
        return verdict

    async def store_a_batch(self) -> None:
        await self._wanted.wait()
        await self._gathered.wait()
        self._wanted.clear()
        batch, self._waiting = self._waiting, []
        self._movers.update(dict.fromkeys(sent.user_id for sent, _future in batch[-CROWD:]))
        await self._store(batch)

    async def _store(self, batch: Batch) -> None:
        store = partial(store_moves, [sent for sent, _future in batch], skip_locked=True)
        try:
            with metrics.BATCHES.time(), outages.moves.attempt():
                verdicts, changes = await writer_thread.run_once(store)
            pending_moves.note_stored()
        except Exception as fault:
            if _is_of_one_game(fault) and (half := len(batch) // 2):
                await self._store(batch[:half])  # so that it holds up no other game
                await self._store(batch[half:])
                return
            if outages.is_a_lock(fault):
                pending_moves.note_blocked()
            verdicts, changes = [Verdict(refusal=_refusal_for(fault, batch))] * len(batch), []
        self._answer_and_publish(batch, verdicts, changes)

    def _answer_and_publish(
        self, batch: Batch, verdicts: Sequence[Verdict], changes: Sequence[Change]
    ) -> None:
        """The loop runs callbacks in order, so movers have their acks before any room knows."""
        for (_sent, future), verdict in zip(batch, verdicts, strict=True):
            if not future.cancelled():
                future.set_result(verdict)
        asyncio.get_running_loop().call_soon(self._publish, changes)


def _is_of_one_game(fault: Exception) -> bool:
    return outages.is_a_locked_row(fault) or not isinstance(fault, DATABASE_FAULTS)


def _refusal_for(fault: Exception, batch: Batch) -> Refusal:
    if outages.is_a_lock(fault):
        return Locked()
    if isinstance(fault, DATABASE_FAULTS):
        return Unavailable.because(fault, _NOT_STORED)
    logger.error("A move in race %s could not be judged.", batch[0][0].code, exc_info=fault)
    return Unavailable(_NOT_STORED)
