"""What the home page says of the server. `emperor doctor` judges by the same functions."""

from datetime import datetime
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings

from emperor_site import checkups
from emperor_site.backup import automatic
from emperor_site.common import database


class Facts(NamedTuple):
    version: str
    database_bytes: int
    free_bytes: int
    disk_is_full: bool
    backups_are_on: bool
    backed_up_at: datetime | None
    backup_is_overdue: bool
    backup_failure: str


def facts() -> Facts:
    return Facts(
        version=version("emperor"),
        database_bytes=database.size_in_bytes(),
        free_bytes=checkups.free_bytes(),
        disk_is_full=bool(checkups.disk()),
        backups_are_on=bool(settings.BACKUPS),
        backed_up_at=automatic.last_made(),
        backup_is_overdue=automatic.is_overdue(),
        backup_failure=automatic.last_failure(),
    )
