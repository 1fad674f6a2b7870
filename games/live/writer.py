"""Group commit: while one transaction is being stored, the next one's moves gather."""

import asyncio
import logging
from collections.abc import Sequence

from accounts.models import User
from emperor_site.common import metrics
from emperor_site.common.refusals import DATABASE_FAULTS, NotSignedIn, Unavailable
from games.background.tasks import DatabaseThread
from games.races.moves import SentMoves, Verdict, play_moves, resign

logger = logging.getLogger(__name__)

_NOT_STORED = "The move could not be stored. Send it again."


class Writer:
    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._waiting: list[tuple[SentMoves, asyncio.Future[Verdict]]] = []
        self._wanted = asyncio.Event()

    async def play(self, sent: SentMoves) -> Verdict:
        """Returns once its good moves are committed."""
        verdict: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append((sent, verdict))
        self._wanted.set()
        return await verdict

    async def resign(self, code: str, user_id: int | None) -> None:
        """Returns once the end of the game is committed. Raises a Refusal."""

        def store() -> None:
            if user_id is None or (user := User.objects.filter(pk=user_id).first()) is None:
                raise NotSignedIn
            resign(code, user)

        await self._thread.run(store)

    async def store_a_batch(self) -> None:
        await self._wanted.wait()
        self._wanted.clear()
        batch, self._waiting = self._waiting, []
        verdicts = await self._store([sent for sent, _ in batch])
        for (_, future), verdict in zip(batch, verdicts, strict=True):
            if not future.cancelled():
                future.set_result(verdict)

    async def _store(self, batch: Sequence[SentMoves]) -> list[Verdict]:
        try:
            with metrics.BATCHES.time():
                return await self._thread.run(play_moves, batch)
        except DATABASE_FAULTS as fault:
            refusal = Unavailable.because(fault, _NOT_STORED)
        except Exception:
            if len(batch) > 1:  # a fault in one game must not hold up the others
                return [(await self._store([sent]))[0] for sent in batch]
            logger.exception("A move in race %s could not be judged.", batch[0].code)
            refusal = Unavailable(_NOT_STORED)
        return [Verdict(refusal=refusal) for _ in batch]
