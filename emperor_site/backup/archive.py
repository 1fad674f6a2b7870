"""The backup file: an SQLite database, with a label, an application id and a checksum."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from django.db import connections
from django.db.utils import ConnectionHandler

from .files import BackupError

# SQLite leaves two fields of its header to applications: "user version" and "application id".
CHECKSUM = slice(60, 64)
APPLICATION_ID = slice(68, 72)
HEADER_BYTES = 100
EMPEROR = b"EMPR"


class Label(NamedTuple):
    """What a backup holds besides the site's tables."""

    made_at: str
    # Releases up to 0.2 filled these in, and need their columns to restore a backup.
    secret_key: str = ""
    key_fingerprint: str = ""


def stamp(path: Path, label: Label) -> None:
    """Turn the SQLite database at `path` into a backup, in place."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=DELETE")  # so that this one file is all of it
        database.execute("DROP TABLE IF EXISTS backup_label")
        database.execute("CREATE TABLE backup_label (made_at, secret_key, key_fingerprint)")
        database.execute("INSERT INTO backup_label VALUES (?, ?, ?)", label)
    with path.open("r+b") as file:
        file.seek(APPLICATION_ID.start)
        file.write(EMPEROR)
        checksum = _checksum(file)
        file.seek(CHECKSUM.start)
        file.write(checksum)


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
    return header.startswith(b"SQLite format 3\0") and header[APPLICATION_ID] == EMPEROR


def read_label(path: Path) -> Label:
    """The label of a backup, once it is clear that the file is one, and whole."""
    if not is_backup(path):
        raise BackupError(
            "It is not a backup. Give a file that `emperor backup` made, not packed or converted."
        )
    # SQLite's own integrity check would not notice a changed value.
    with path.open("rb") as file:
        if file.read(HEADER_BYTES)[CHECKSUM] != _checksum(file):
            raise BackupError("It has been cut short, damaged or edited. Try another copy.")
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT made_at, secret_key, key_fingerprint FROM backup_label"
        return Label(*database.execute(query).fetchone())


@contextmanager
def connected(path: Path, alias: str = "backup") -> Iterator[str]:
    """Make the SQLite file at `path` Django's database `alias`, for a while."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connection = ConnectionHandler({"default": {}, alias: config})[alias]
    previous = connections[alias] if alias in connections.settings else None
    connections[alias] = connection
    try:
        yield alias
    finally:
        del connections[alias]
        if previous:
            connections[alias] = previous
        connection.close()


def _checksum(file: BinaryIO) -> bytes:
    """The CRC-32 of the whole file, without the checksum's own four bytes."""
    file.seek(0)
    crc = zlib.crc32(file.read(CHECKSUM.start))
    file.seek(CHECKSUM.stop)
    while block := file.read(1 << 20):
        crc = zlib.crc32(block, crc)
    return crc.to_bytes(4)
