"""How long a worker waits for its database, and whether that is out. Commands wait without end."""

import asyncio
import logging
import math
import socket
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.backends.signals import connection_created

from .checkpoints import checkpoint_if_due
from .refusals import DATABASE_FAULTS, Locked

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3  # for a lock, and for any sign of life
STATEMENT_SECONDS = 15  # and as long for a transaction that has lost its worker
ASK_EVERY, ASK_AGAIN_AFTER = 1, 0.2
FORGET_FAILURE_AFTER = 2  # seconds. A page sends a refused move again sooner
_LOCK_NOT_AVAILABLE = "55P03"  # PostgreSQL's code

_watching: set["Watchdog"] = set()


def database_is_down() -> bool:
    """While it is, work is refused at once, so that none piles up."""
    return any(watchdog.is_out for watchdog in tuple(_watching))


def is_a_locked_row(fault: BaseException) -> bool:
    return getattr(fault.__cause__, "sqlstate", "") == _LOCK_NOT_AVAILABLE


def is_a_lock(fault: BaseException) -> bool:
    """Whether the database is well, and someone else has what we asked for."""
    code = getattr(fault.__cause__, "sqlite_errorcode", 0)
    return isinstance(fault, Locked) or is_a_locked_row(fault) or code & 0xFF == sqlite3.SQLITE_BUSY


class Writes:
    """Whether writes of one kind fail. A database whose disk is full still answers reads."""

    _failed_at = -math.inf

    @property
    def are_failing(self) -> bool:
        """Until one succeeds, or nobody has tried for a while."""
        return time.monotonic() - self._failed_at < FORGET_FAILURE_AFTER

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except DATABASE_FAULTS as fault:
            if not is_a_lock(fault):
                self._failed_at = time.monotonic()
            raise
        self._failed_at = -math.inf


moves, heartbeats = Writes(), Writes()


class Watchdog:
    """Asks for a sign of life, on the thread that stores moves.

    A PostgreSQL that has gone silent would keep a thread waiting for ever: no time-out of its own
    or of TCP's ends a query that a frozen server has received. So then we hang up on it.
    """

    def __init__(self, run: Callable[[Callable[[], None]], Awaitable[None]]) -> None:
        self.is_out = False
        self._run = run
        self._connections: WeakSet[Any] = WeakSet()
        _watching.add(self)
        connection_created.connect(self._set_time_outs)

    def stop(self) -> None:
        _watching.discard(self)
        connection_created.disconnect(self._set_time_outs)

    async def check(self) -> None:
        await asyncio.sleep(ASK_AGAIN_AFTER if self.is_out else ASK_EVERY)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS if self._connections else None):
                with suppress(*DATABASE_FAULTS):  # only the connection may have been lost
                    await self._run(_ask)
                    return self._note("")
                await self._run(_ask)
            self._note("")
        except TimeoutError:
            self._note(f"It has been silent for {PATIENCE_SECONDS} s.")
            self._hang_up()
        except DATABASE_FAULTS as fault:
            self._note(" ".join(str(fault).split()))

    def _note(self, fault: str) -> None:
        if fault and not self.is_out:
            logger.warning("The database is out: %s", fault)
        elif self.is_out and not fault:
            logger.warning("The database is back.")
        self.is_out = bool(fault)

    def _set_time_outs(self, connection: Any, **kwargs: Any) -> None:
        lock_ms, raw = connection.settings_dict.get("LOCK_WAIT_MS"), connection.connection
        if connection.vendor == "sqlite":
            if lock_ms:
                raw.execute(f"PRAGMA busy_timeout = {lock_ms}")
        elif raw not in self._connections:  # the pool hands out each many times
            self._connections.add(raw)
            with connection.wrap_database_errors:
                raw.execute(
                    f"SET lock_timeout = {lock_ms or 1000 * PATIENCE_SECONDS};"
                    f"SET statement_timeout = '{STATEMENT_SECONDS}s';"
                    f"SET idle_in_transaction_session_timeout = '{STATEMENT_SECONDS}s'"
                )

    def _hang_up(self) -> None:
        """Whichever thread is waiting on one gets an error, and closes it."""
        for raw in list(self._connections):
            with (
                suppress(OSError, DatabaseError, InterfaceError),
                connection.wrap_database_errors,
                socket.socket(fileno=socket.dup(raw.fileno())) as end,
            ):
                end.shutdown(socket.SHUT_RDWR)


def _ask() -> None:
    if connection.vendor == "sqlite":
        with transaction.atomic():  # it takes the one lock that every write needs
            checkpoint_if_due()
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
