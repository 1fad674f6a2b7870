"""Hints are thought out in a side process, one at a time, with a short queue."""

import asyncio
import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from threading import Lock

from django.db import connection

from emperor_site.common import limits
from emperor_site.common.refusals import RateLimited, Unavailable
from games.background.processes import SideProcess
from games.engine import Move, Position
from games.solver import Hint, jobs
from games.solver.view import PlainView, to_plain

NICENESS = 3  # after moves, but before the solver's other work: a player is looking at the table
REST_AFTER = 60  # seconds without a hint, after which the process ends


class Hinting:
    """It is made and stopped on the event loop, and asked from the threads of requests."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._process = SideProcess(NICENESS)
        self._askers: list[int] = []
        self._lock = Lock()
        self._rest: asyncio.TimerHandle | None = None
        self._jobs = 0
        self._stopped = False

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[Callable[[Position, int], Hint]]:
        """A place in the queue, and the function that uses it. Raises RateLimited if there is none.

        It is taken before the game is touched, so a refusal does not mark the game as hinted.
        """
        with self._lock:
            if self._askers.count(user_id) >= limits.HINTS_UNDER_WAY_FOR_A_USER:
                raise RateLimited("Your last hint is still on its way. Try again in 1 s.", 1)
            if len(self._askers) >= limits.HINTS_UNDER_WAY:
                raise RateLimited("Many players are asking for hints. Try again in 1 s.", 1)
            self._askers.append(user_id)
        try:
            yield self._think
        finally:
            with self._lock:
                self._askers.remove(user_id)

    def stop(self) -> None:
        self._stopped = True
        self._process.stop()

    def _think(self, position: Position, best: int) -> Hint:
        connection.close()  # back to the pool, which other requests need while this one waits
        job = self._run(to_plain(position), best)
        answer = contextvars.Context().run(asyncio.run_coroutine_threadsafe, job, self._loop)
        move, reason = answer.result()
        return Hint(Move.parse(move) if move else None, reason)

    async def _run(self, view: PlainView, best: int) -> tuple[str | None, str]:
        if self._rest:
            self._rest.cancel()
        self._jobs += 1
        try:
            for _ in range(2):  # a process that was killed is noticed only by its next job
                if not self._stopped:
                    with suppress(BrokenExecutor):
                        return await self._process.run(jobs.hint, view, best)
            raise Unavailable("The server could not finish that hint. Try again.")
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._rest = self._loop.call_later(REST_AFTER, self._process.stop)
