"""Who may use a database at the same time. These locks end with the process, however it ends."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from filelock import FileLock, Timeout
from psycopg.errors import LockNotAvailable

from .common.database import Lock, own_connection

PATIENCE = 3  # seconds, for a worker that is just stopping

_OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid != %s
"""


@contextmanager
def registered_as_worker() -> Iterator[None]:
    """Holds a worker's place, if it can run beside those that are serving already."""
    needs_redis = ImproperlyConfigured(
        "Another worker, or a restore, is using this database. Several workers need a channel "
        "layer that they share: set REDIS_URL on all of them."
    )
    with site_held(or_else=needs_redis, shared=bool(settings.REDIS_URL)), _same_key_as_the_others():
        yield


@contextmanager
def site_held(*, or_else: Exception, shared: bool = False) -> Iterator[None]:
    with ExitStack() as held:
        try:
            if connection.vendor == "postgresql":
                database = held.enter_context(own_connection())
                database.execute(f"SET lock_timeout = '{PATIENCE}s'")
                lock = "pg_advisory_lock_shared" if shared else "pg_advisory_lock"
                database.execute(f"SELECT {lock}(%s, 0)", [Lock.SERVING])
            else:
                file = FileLock(settings.DATA_DIR / "serving.lock")
                held.enter_context(file.acquire(timeout=0 if shared else PATIENCE))
        except LockNotAvailable:
            raise or_else from None
        except Timeout:
            if not shared:  # a file's lock cannot be shared, so the first worker holds it for all
                raise or_else from None
        yield


@contextmanager
def _same_key_as_the_others() -> Iterator[None]:
    if connection.vendor != "postgresql":  # they share a data folder, and the key in it
        yield
        return
    key = int(hashlib.sha256(settings.SECRET_KEY.encode()).hexdigest()[:6], 16)
    with own_connection() as database:
        database.execute("SELECT pg_advisory_lock_shared(%s, %s)", [Lock.SECRET_KEY, key])
        if database.execute(_OTHER_KEYS, [Lock.SECRET_KEY, key]).fetchone():
            raise ImproperlyConfigured(
                "Another worker of this database has a different secret key, so each would "
                "sign the other's users out. Set the same SECRET_KEY on all of them."
            )
        yield
