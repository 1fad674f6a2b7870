"""From a backup into an empty site."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, transaction

from emperor_site.common import database
from emperor_site.environment import key_file
from emperor_site.workers import site_held

from . import archive
from .archive import Label
from .files import BackupError, replacing
from .tables import replace_rows, tables_in

# Without these, a site holds only what it made by itself, such as permissions.
PEOPLES_DATA = ("accounts.User", "games.Race")


def restore(path: Path) -> Label:
    """Fill an empty site from the backup at `path`, wholly or not at all."""
    running = BackupError("The site is running. Stop all its workers first.")
    with (
        site_held(or_else=running),
        TemporaryDirectory(dir=settings.DATA_DIR, prefix=".emperor-") as folder,
    ):
        copy = Path(folder, "copy")
        with path.open("rb") as source, copy.open("wb") as target:  # it may be a pipe
            shutil.copyfileobj(source, target)
        label = archive.read_label(copy)
        _bring_up_to_date(copy)

        _require_empty()
        database.migrate()
        with archive.connected(copy) as backup, transaction.atomic():
            replace_rows(tables_in(DEFAULT_DB_ALIAS), backup, DEFAULT_DB_ALIAS)
            if label.secret_key:
                with replacing(key_file(settings.DATA_DIR)) as draft:
                    draft.write_text(label.secret_key, encoding="utf-8")
    return label


def _bring_up_to_date(copy: Path) -> None:
    # As the default database, so that a data migration which names none cannot touch the site's.
    with archive.connected(copy, DEFAULT_DB_ALIAS):
        tables_in(DEFAULT_DB_ALIAS)  # refuses a newer release's, which `migrate` would let pass
        call_command("migrate", interactive=False, verbosity=0)


def _require_empty() -> None:
    existing = connection.introspection.table_names()
    for model in map(apps.get_model, PEOPLES_DATA):
        if model._meta.db_table in existing and model._base_manager.exists():
            raise BackupError(
                f"This site already has {model._meta.verbose_name_plural}. "
                "Restore into a new data folder, or a new PostgreSQL database."
            )
