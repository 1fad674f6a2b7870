"""From a site, which may be running, to a backup."""

import sqlite3
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from accounts.session_rows import convert_old_rows, old_rows
from games.models import Access

from . import archive
from .archive import Label
from .contents import supersedes
from .files import BackupError, replacing
from .tables import Table, create_tables, replace_rows, tables_in


def back_up(path: Path) -> None:
    """Write the site as it is at one instant to `path`. The site itself is only read."""
    path = path.resolve()
    _require_site()
    _require_replaceable(path)
    label = Label(made_at=timezone.now().isoformat(timespec="seconds"))
    with replacing(path) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgresql(draft)
        _leave_out_accesses(draft)
        encrypt_old_sessions(draft, settings.SECRET_KEY)
        if path.exists() and path.stat().st_size:
            _require_same_site(draft, path)
        archive.stamp(draft, label)


def encrypt_old_sessions(copy: Path, secret_key: str) -> None:
    """A copy of a site that has not been migrated has its sessions' cookies in plain text."""
    with archive.connected(copy) as alias:
        sessions = Session.objects.using(alias)
        if old_rows(sessions).exists():
            with transaction.atomic(alias):
                convert_old_rows(sessions, User.objects.using(alias), secret_key)
            with connections[alias].cursor() as cursor:
                cursor.execute("VACUUM")  # or they would stay in the file's free space


def _leave_out_accesses(copy: Path) -> None:
    """Players are told that those go after 30 days, and a backup may be kept for years."""
    table = Access._meta.db_table
    with archive.connected(copy) as alias, connections[alias].cursor() as cursor:
        if table in connections[alias].introspection.table_names():  # an older site has none
            cursor.execute("PRAGMA secure_delete = ON")  # or they would stay in its free space
            cursor.execute(f"DELETE FROM {table}")


def _require_site() -> None:
    name = connection.settings_dict["NAME"]
    missing = connection.vendor == "sqlite" and not Path(name).exists()
    if missing or not MigrationRecorder(connection).has_table():
        raise BackupError(
            f"There is no site in {name}. Set EMPEROR_DATA_DIR and DATABASE_URL as for the server."
        )


def _require_replaceable(path: Path) -> None:
    if path.is_dir():
        raise BackupError("That is a folder. Give the name of a file.")
    if not path.exists():
        return
    # A backup that was put in place by hand is still marked as one.
    is_live = connection.vendor == "sqlite" and path.samefile(connection.settings_dict["NAME"])
    if is_live or not path.is_file() or (path.stat().st_size and not archive.is_backup(path)):
        raise BackupError("Something other than a backup is there. Choose another name.")


def _require_same_site(draft: Path, older: Path) -> None:
    try:
        is_same = supersedes(draft, older)
    except sqlite3.DatabaseError as error:
        raise BackupError(f"The backup there is damaged ({error}). Move it away first.") from error
    if not is_same:
        raise BackupError(
            "The backup there is of another site, or this one has lost its data. "
            "To get that data back, use `emperor restore`. Otherwise choose another name."
        )


def _copy_sqlite(draft: Path) -> None:
    # One read transaction, which holds up no writer. What was deleted is left behind.
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])


def _copy_postgresql(draft: Path) -> None:
    quote = connection.ops.quote_name
    names = ", ".join(quote(table._meta.db_table) for table in tables_in(DEFAULT_DB_ALIAS))
    with archive.connected(draft) as backup, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # This holds up only migrations: a table rewritten after the snapshot would look empty.
            cursor.execute(f"LOCK TABLE {names} IN ACCESS SHARE MODE")
        tables = tables_in(DEFAULT_DB_ALIAS)  # again, as of the snapshot
        tables.append(cast("Table", MigrationRecorder.Migration))
        create_tables(tables, backup)
        with transaction.atomic(backup):
            replace_rows(tables, DEFAULT_DB_ALIAS, backup)
