"""Whose data a database or a backup holds."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.db import connection

from accounts.models import User
from emperor_site.identity import site_id
from games.models import Race

from . import archive

# With these empty, a site holds only what migrations made, such as permissions.
# Each has a column that says when a row was made, to the microsecond.
_USER_DATA_TABLES = {"accounts_user": "date_joined", "games_race": "created_at"}
_SHARES_A_ROW = " UNION ALL ".join(
    f"SELECT 1 FROM main.{table} JOIN older.{table} USING (id, {made_at})"
    for table, made_at in _USER_DATA_TABLES.items()
)
# Guests who never played are deleted in time, so their absence proves no loss of data.
_HAS_LASTING_ROWS = """
    SELECT 1 FROM older.accounts_user WHERE kind = 'member' UNION ALL SELECT 1 FROM older.games_race
"""


def site_has_data() -> bool:
    """Whether it has users or races. It may have any release's tables, or none."""
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Race))


def was_used_since(then: datetime) -> bool:
    """By its newest user and its newest race, which are quick to find."""
    user, race = User.objects.order_by("pk").last(), Race.objects.order_by("pk").last()
    has_raced = race and (race.finished_at is None or race.finished_at > then)
    return bool(has_raced or (user and user.date_joined > then))


def supersedes(backup: Path, older: Path) -> bool:
    """Whether both are of one site, which has not been emptied in between."""
    with closing(sqlite3.connect(backup)) as database:
        database.execute("ATTACH ? AS older", [str(older)])
        if database.execute(_SHARES_A_ROW).fetchone():
            return True
        if database.execute(_HAS_LASTING_ROWS).fetchone():
            return False
    with archive.connected(backup) as one, archive.connected(older, "older") as other:
        return site_id(one) == site_id(other)
