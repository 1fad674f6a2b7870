"""Bringing the database up to date, and connections outside the pool."""

from enum import IntEnum
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock


class Lock(IntEnum):
    """The first number of each of our advisory locks in PostgreSQL."""

    MIGRATING = 104_001
    SERVING = 104_002
    SECRET_KEY = 104_003


def own_connection() -> psycopg.Connection[Any]:
    """A PostgreSQL connection whose session, and so whose locks, end when it closes."""
    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)


def leave_the_pool() -> None:
    """Give this thread its own connection, which fails and recovers without a pool's delays."""
    options = {key: v for key, v in connection.settings_dict["OPTIONS"].items() if key != "pool"}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def migrate() -> None:
    """Apply what migrations are missing. Of processes that start together, one does so."""
    if connection.vendor == "postgresql":
        with own_connection() as lock:
            lock.execute("SELECT pg_advisory_lock(%s, 0)", [Lock.MIGRATING])
            call_command("migrate", interactive=False, verbosity=0)
    else:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()
