"""The backups that a site makes by itself: one a day, and one before it is migrated."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone
from filelock import FileLock

from emperor_site.identity import first_migration, site_id

from .contents import site_has_data, supersedes, was_used_since
from .files import DRAFTS, as_command_error
from .saving import back_up

_RENEWED_AFTER = 3600  # seconds
_OVERDUE_AFTER = timedelta(hours=26)  # a day, and time to make it
_ABANDONED_AFTER = 24 * 3600  # seconds. A draft is left behind by a process that was killed


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def newest(pattern: str, without: str | None = None) -> Path | None:
    """Of the backups whose names match `pattern`, and do not contain `without`."""
    files = [f for f in folder().glob(f"{pattern}.backup") if not (without and without in f.name)]
    return max(files, key=lambda file: file.stat().st_mtime, default=None)


def is_daily_due() -> bool:
    """Today's is renewed while people play, as some sites run only for an evening."""
    if not _todays().exists():
        return site_has_data()
    made = _todays().stat().st_mtime
    return time.time() - made > _RENEWED_AFTER and was_used_since(datetime.fromtimestamp(made, UTC))


def back_up_daily() -> Path:
    """Raises CommandError if it fails. It prunes this site's older ones, and no other site's."""
    path = _todays()
    with _attempt(path):
        if is_daily_due():  # a worker that shares the folder may just have made it
            back_up(path)
        others = sorted(set(folder().glob("daily-*.backup")) - {path}, reverse=True)
        for old in [file for file in others if _is_superseded(file, path)][settings.BACKUPS - 1 :]:
            old.unlink()
    return path


def back_up_before_migrating(applied: int) -> Path:
    """Raises CommandError if it fails.

    Its name has the number of migrations applied. So if one fails, later tries neither replace
    this backup with a site that is half migrated, nor fill the disk.
    """
    path = folder() / f"before-upgrade-{timezone.now().date()}-{site_id()}-{applied}.backup"
    with _attempt(path):
        back_up(path)
    return path


def lost_data() -> str:
    """How to get the data back, if the database is empty but another one's backups are here."""
    if (backup := newest("*", without=site_id())) and not site_has_data():
        return (
            "The database is empty, but the data folder has backups of a site. If DATABASE_URL is "
            f"as it should be, get the data back with `emperor restore {backup}`. "
            f"To begin a new site instead, move {folder()} away."
        )
    return ""


def last_made() -> datetime | None:
    """When this site's newest automatic backup was made."""
    backup = newest(f"*-{site_id()}*")
    return datetime.fromtimestamp(backup.stat().st_mtime, UTC) if backup else None


def is_overdue() -> bool:
    if not (settings.BACKUPS and site_has_data()):
        return False
    return timezone.now() - (last_made() or first_migration().applied) > _OVERDUE_AFTER


def last_failure() -> str:
    """Why the latest automatic backup failed, if it did."""
    with suppress(FileNotFoundError):
        return _failure_file().read_text(encoding="utf-8")
    return ""


def record_failure(cause: str) -> None:
    with suppress(OSError):  # the disk may be full, which `doctor` also reports
        when = f"{timezone.now():%Y-%m-%d %H:%M %Z}"
        _failure_file().write_text(f"A backup failed at {when}. {cause}", encoding="utf-8")


def _failure_file() -> Path:
    return Path(settings.DATA_DIR, "backup-failure.txt")  # the folder itself may be what is wrong


def _todays() -> Path:
    return folder() / f"daily-{timezone.now().date()}-{site_id()}.backup"


def _is_superseded(file: Path, by: Path) -> bool:
    with suppress(sqlite3.DatabaseError):  # what cannot be read is left to the host
        return supersedes(by, file)
    return False


@contextmanager
def _attempt(path: Path) -> Iterator[None]:
    try:
        lock = FileLock(settings.DATA_DIR / "backup.lock")
        with as_command_error(f"Cannot back up to {path}"), lock:
            folder().mkdir(mode=0o700, exist_ok=True)
            for draft in folder().glob(f"{DRAFTS}*"):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                    shutil.rmtree(draft)
            yield
    except CommandError as error:
        record_failure(str(error))
        raise
    _failure_file().unlink(missing_ok=True)
