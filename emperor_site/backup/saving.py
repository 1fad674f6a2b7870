"""From a site, which may be running, to a backup."""

from pathlib import Path
from typing import cast

from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from . import archive
from .archive import Label
from .files import BackupError, replacing
from .tables import Table, create_tables, replace_rows, tables_in


def back_up(path: Path) -> Label:
    """Write the site as it is at one instant to `path`. The site itself is only read."""
    path = path.resolve()
    _require_site()
    _require_replaceable(path)
    label = Label.of_this_site()
    with replacing(path) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgresql(draft)
        archive.seal(draft, label)
    return label


def _require_site() -> None:
    """With a variable forgotten, a copy of nothing would take the place of a good backup."""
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
