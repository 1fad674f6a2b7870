"""The site's id, which tells its cookies and backups from another site's."""

import hashlib
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.recorder import MigrationRecorder


def first_migration(alias: str = DEFAULT_DB_ALIAS) -> Any:
    """Its time is when the site was made, to the microsecond. A restore brings it along."""
    return MigrationRecorder(connections[alias]).migration_qs.earliest("id")


def site_id(alias: str = DEFAULT_DB_ALIAS) -> str:
    """The same on every worker, and in the databases and backups of every release."""
    return hashlib.sha256(first_migration(alias).applied.isoformat().encode()).hexdigest()[:8]
