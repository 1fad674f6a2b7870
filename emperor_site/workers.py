"""Who may use a database at the same time. These locks end with the process, however it ends."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection
from filelock import FileLock, Timeout

from .common.database import Lock, own_connection
from .common.outages import is_a_locked_row
from .common.refusals import DATABASE_FAULTS

logger = logging.getLogger(__name__)

PATIENCE = 3  # seconds, for a worker that is just stopping
RETAKE_EVERY = 0.5  # seconds. A new worker takes longer than that to get to its locks

_OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid != %s
"""
_NEEDS_REDIS = (
    "Another worker, or a restore, is using this database. Several workers need a channel "
    "layer that they share: set REDIS_URL on all of them."
)


class WorkerLock:
    """Held while a worker serves. On SQLite, workers share a data folder, its key and backups."""

    def keep(self) -> None:
        """From now on, take the lock again whenever the database has dropped it."""

    def makes_backups(self) -> bool:
        return True


@contextmanager
def registered_as_worker() -> Iterator[WorkerLock]:
    """Holds a worker's lock, if it can run beside those that are serving already."""
    if connection.vendor == "postgresql":
        with closing(_PostgreSQLLock()) as lock:
            yield lock
    else:
        with _file_held(ImproperlyConfigured(_NEEDS_REDIS), shared=bool(settings.REDIS_URL)):
            yield WorkerLock()


@contextmanager
def site_held(*, or_else: Exception) -> Iterator[None]:
    """With no worker running."""
    if connection.vendor == "postgresql":
        with own_connection() as database:
            _lock(database, or_else, shared=False)
            yield
    else:
        with _file_held(or_else, shared=False):
            yield


class _PostgreSQLLock(WorkerLock):
    def __init__(self) -> None:
        self._database, self._is_closed = self._take(), False

    def close(self) -> None:
        self._is_closed = True  # its connection ends with the process, as a query may hang on it

    def keep(self) -> None:
        Thread(target=self._keep, name="worker lock", daemon=True).start()

    def makes_backups(self) -> bool:
        """The first worker to ask does, for as long as it runs."""
        with connection.wrap_database_errors:
            taking = self._database.execute("SELECT pg_try_advisory_lock(%s, 0)", [Lock.BACKUPS])
            return bool(taking.fetchone()[0])

    def _keep(self) -> None:
        complaint = ""
        while not self._is_closed:
            sleep(RETAKE_EVERY)
            try:
                with suppress(*DATABASE_FAULTS), connection.wrap_database_errors:
                    if self._database.closed:
                        self._database = self._take()
                    self._database.execute("SELECT 1")
            except ImproperlyConfigured as fault:
                if complaint != (complaint := str(fault)):
                    logger.error("While the database was away: %s", complaint)

    @staticmethod
    def _take() -> Any:
        key = int(hashlib.sha256(settings.SECRET_KEY.encode()).hexdigest()[:6], 16)
        with ExitStack() as if_refused:
            database = if_refused.enter_context(own_connection())
            _lock(database, ImproperlyConfigured(_NEEDS_REDIS), shared=bool(settings.REDIS_URL))
            database.execute("SELECT pg_advisory_lock_shared(%s, %s)", [Lock.SECRET_KEY, key])
            if database.execute(_OTHER_KEYS, [Lock.SECRET_KEY, key]).fetchone():
                raise ImproperlyConfigured(
                    "Another worker of this database has a different secret key, so each would "
                    "refuse the other's links. Set the same SECRET_KEY on all of them."
                )
            if_refused.pop_all()
        return database


def _lock(database: Any, or_else: Exception, *, shared: bool) -> None:
    _require_own_session(database)
    database.execute(f"SET lock_timeout = '{PATIENCE}s'")
    try:
        with connection.wrap_database_errors:
            lock = "pg_advisory_lock_shared" if shared else "pg_advisory_lock"
            database.execute(f"SELECT {lock}(%s, 0)", [Lock.SERVING])
    except OperationalError as fault:
        if is_a_locked_row(fault):
            raise or_else from None
        raise


def _require_own_session(database: Any) -> None:
    """A pooler in transaction mode lends a session to one client after another, with its locks."""

    def session_of(client: Any) -> int:
        pid: int = client.execute("SELECT pg_backend_pid()").fetchone()[0]
        return pid

    first = session_of(database)
    if first == database.info.backend_pid:  # there is no pooler
        return
    with own_connection() as other, other.transaction():
        if session_of(other) == first or session_of(database) != first:
            raise ImproperlyConfigured(
                "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer, where "
                "locks outlive their worker. Use its session mode, or PostgreSQL's own port."
            )


@contextmanager
def _file_held(or_else: Exception, *, shared: bool) -> Iterator[None]:
    with ExitStack() as held:
        try:
            file = FileLock(settings.DATA_DIR / "serving.lock")
            held.enter_context(file.acquire(timeout=0 if shared else PATIENCE))
        except Timeout:
            if not shared:  # a file's lock cannot be shared, so the first worker holds it for all
                raise or_else from None
        yield
