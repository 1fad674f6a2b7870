"""Many rows in one statement, without building a model for each.

On the way of a move, `bulk_create` would cost several times what the database does.
"""

from collections.abc import Sequence
from itertools import chain

from django.db import connection
from django.db.models import Model

_MOST_PARAMETERS = 30_000  # SQLite takes 32,766


def insert(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]], *, on: str = ""
) -> None:
    """With `on`, a row whose value in that column exists already updates the other columns."""
    head = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES "
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns if column != on)
    tail = f" ON CONFLICT ({on}) DO UPDATE SET {changes}" if on else ""
    one_row, at_once = f"({', '.join(['%s'] * len(columns))})", _MOST_PARAMETERS // len(columns)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), at_once):
            part = rows[start : start + at_once]
            cursor.execute(head + ", ".join([one_row] * len(part)) + tail, list(chain(*part)))  # type: ignore[arg-type]
