"""Bringing the database up to date, connections outside the pool, and plain SQL."""

from collections.abc import Sequence, Sized
from datetime import UTC, datetime
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

if TYPE_CHECKING:
    import psycopg


class Lock(IntEnum):
    """The first number of each of our advisory locks in PostgreSQL."""

    MIGRATING = 104_001
    SERVING = 104_002
    SECRET_KEY = 104_003
    BACKUPS = 104_004


def own_connection() -> "psycopg.Connection[Any]":
    """A PostgreSQL connection whose session, and so whose locks, end when it closes."""
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def marks_for(values: Sized) -> str:
    """For `IN`, in plain SQL. It is used where the ORM would cost several times the query."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def fetch(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def with_zone(value: Any) -> Any:
    """A value from `fetch`, as the ORM would give it. SQLite's times are UTC, but do not say so."""
    return value.replace(tzinfo=UTC) if type(value) is datetime and not value.tzinfo else value


def migrate() -> None:
    """Back up, and apply the missing migrations. Of those that start together, one does so."""
    if connection.vendor == "postgresql":
        with own_connection() as lock:
            lock.execute("SELECT pg_advisory_lock(%s, 0)", [Lock.MIGRATING])
            call_command("migrate", interactive=False, verbosity=0)
    else:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
