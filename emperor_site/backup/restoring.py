"""From a backup into an empty site."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, transaction

from emperor_site.common import database
from emperor_site.identity import first_migration
from emperor_site.workers import site_held
from games.features.maintenance.actions import turn_off
from games.models import Heartbeat
from games.races.dealing import discard_unplayed_deals

from . import archive
from .archive import Label
from .contents import site_has_data
from .files import DRAFTS, BackupError
from .saving import encrypt_old_sessions
from .tables import replace_rows, tables_in


def restore(path: Path) -> Label:
    """Fill an empty site from the backup at `path`, wholly or not at all."""
    running = BackupError("The site is running. Stop all its workers first.")
    with (
        site_held(or_else=running),
        TemporaryDirectory(dir=settings.DATA_DIR, prefix=DRAFTS) as folder,
    ):
        copy = Path(folder, "copy")
        with path.open("rb") as source, copy.open("wb") as target:  # it may be a pipe
            shutil.copyfileobj(source, target)
        label = archive.read_label(copy)
        if label.secret_key:
            encrypt_old_sessions(copy, label.secret_key)
        _migrate(copy)

        if site_has_data():
            raise BackupError(
                "This site already has users or races. "
                "Restore into a new data folder, or a new PostgreSQL database."
            )
        database.migrate()
        with archive.connected(copy) as backup, transaction.atomic():
            replace_rows(tables_in(DEFAULT_DB_ALIAS), backup, DEFAULT_DB_ALIAS)
            first = first_migration()
            first.applied = first_migration(backup).applied  # the site's id is made from it
            first.save()
            discard_unplayed_deals()
            Heartbeat.objects.all().delete()  # its races may have been played on, so none resumes
            turn_off()  # the backup before an upgrade is usually made during maintenance
    return label


def _migrate(copy: Path) -> None:
    # As the default database, so that a data migration which names none cannot touch the site's.
    with archive.connected(copy, DEFAULT_DB_ALIAS):
        tables_in(DEFAULT_DB_ALIAS)  # refuses a newer release's
        # Django's own command, as ours would back the copy up.
        call_command(migrate.Command(), interactive=False, verbosity=0)
