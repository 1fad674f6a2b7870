"""Whether this worker can run beside those that already serve the same database."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from filelock import FileLock, Timeout
from psycopg.errors import LockNotAvailable

from .database import Lock, own_connection

PATIENCE = 3  # seconds, for a worker that is just stopping

_NEEDS_REDIS = ImproperlyConfigured(
    "Another worker is serving this database. Several workers need a channel layer that they "
    "share: set REDIS_URL on all of them."
)
_OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid != %s
"""


@contextmanager
def enlisted() -> Iterator[None]:
    """Holds this worker's place. These locks end with the process, however it ends."""
    if connection.vendor == "postgresql":
        with own_connection() as database:
            database.execute(f"SET lock_timeout = '{PATIENCE}s'")
            lock = "pg_advisory_lock_shared" if settings.REDIS_URL else "pg_advisory_lock"
            try:
                database.execute(f"SELECT {lock}(%s, 0)", [Lock.SERVING])
            except LockNotAvailable:
                raise _NEEDS_REDIS from None
            key = int(hashlib.sha256(settings.SECRET_KEY.encode()).hexdigest()[:6], 16)
            database.execute("SELECT pg_advisory_lock_shared(%s, %s)", [Lock.SECRET_KEY, key])
            if database.execute(_OTHER_KEYS, [Lock.SECRET_KEY, key]).fetchone():
                raise ImproperlyConfigured(
                    "Another worker of this database has a different secret key, so each would "
                    "sign the other's users out. Set the same SECRET_KEY on all of them."
                )
            yield
    elif settings.REDIS_URL:
        yield
    else:
        try:
            held = FileLock(settings.DATA_DIR / "serving.lock").acquire(timeout=PATIENCE)
        except Timeout:
            raise _NEEDS_REDIS from None
        with held:
            yield
