"""Bringing the database up to date."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def migrate() -> None:
    """Apply what migrations are missing. Of processes that start together, one does so."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", interactive=False, verbosity=0)
