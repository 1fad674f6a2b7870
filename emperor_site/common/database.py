"""Bringing the database up to date, connections outside the pool, and plain SQL."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

import orjson
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.models import Model
from django.db.models.expressions import RawSQL
from django.utils import timezone
from filelock import FileLock

if TYPE_CHECKING:
    import psycopg

Columns = tuple[str, ...]


class Lock(IntEnum):
    """The first number of each of our advisory locks in PostgreSQL."""

    MIGRATING = 104_001
    SERVING = 104_002
    SECRET_KEY = 104_003
    BACKUPS = 104_004
    MAINTENANCE = 104_005


def own_connection() -> "psycopg.Connection[Any]":
    """A PostgreSQL connection whose session, and so whose locks, end when it closes."""
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def fetch(sql: str, params: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Plain SQL, for where the ORM would cost several times the query.

    Write `= ANY(%s)` for a list. Unlike `IN`, that gives the same text for any number of values,
    which the driver then parses only once.
    """
    if connection.vendor == "sqlite":
        sql = sql.replace("= ANY(%s)", "IN (SELECT value FROM json_each(%s))")
    with connection.cursor() as cursor:
        cursor.execute(sql, [_as_parameter(value) for value in params])
        return list(cursor.fetchall())


def many(kind: Literal["bigint", "text"], values: Iterable[object]) -> RawSQL:
    """For `__in`, as one parameter. The ORM would prepare each of hundreds by itself."""
    if connection.vendor == "sqlite":
        sql = f"SELECT CAST(value AS {kind}) FROM json_each(%s)"
    else:
        sql = f"SELECT unnest(%s::{kind}[])"
    return RawSQL(sql, [_as_parameter(list(values))])


def insert(
    model: type[Model], columns: Columns, rows: Sequence[Sequence[Any]], *, or_update: Columns = ()
) -> None:
    """Like `bulk_create`, at a fraction of its cost: all rows go as one parameter, in JSON.

    A row whose id exists already changes the columns in `or_update`.
    """
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(_insert_sql(model, columns, or_update), [_json(rows)])


@cache
def _insert_sql(model: type[Model], columns: Columns, or_update: Columns) -> str:
    if connection.vendor == "sqlite":
        values = [f"json_extract(value, '$[{n}]')" for n in range(len(columns))]
        rows = "json_each(%s) WHERE true"  # or it would take ON CONFLICT for part of a join
    else:
        types = {field.column: field.db_type(connection) for field in model._meta.fields}
        values = [f"(value ->> {n})::{types[column]}" for n, column in enumerate(columns)]
        rows = "jsonb_array_elements(%s)"
    changes = ", ".join(f"{column} = excluded.{column}" for column in or_update)
    return f"""
        INSERT INTO {model._meta.db_table} ({", ".join(columns)})
        SELECT {", ".join(values)} FROM {rows}
        {f"ON CONFLICT (id) DO UPDATE SET {changes}" if changes else ""}
    """


def _as_parameter(value: Any) -> Any:
    """SQLite has no arrays."""
    return _json(value) if isinstance(value, list) and connection.vendor == "sqlite" else value


def _json(value: object) -> str:
    return orjson.dumps(value, default=tuple).decode()


def with_zone(value: Any) -> Any:
    """A value from `fetch`, as the ORM would give it. SQLite's times are UTC, but do not say so."""
    return value.replace(tzinfo=UTC) if type(value) is datetime and not value.tzinfo else value


def database_time() -> datetime:
    """SQLite has no clock but this machine's."""
    if connection.vendor == "sqlite":
        return timezone.now()
    now: datetime = fetch("SELECT clock_timestamp()")[0][0]
    return now


def size_in_bytes() -> int:
    if connection.vendor == "sqlite":
        sql = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    else:
        sql = "SELECT pg_database_size(current_database())"
    return int(fetch(sql)[0][0])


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
