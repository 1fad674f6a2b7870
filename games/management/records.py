"""Reading a record's file, for the commands that take one."""

from pathlib import Path

from django.core.management.base import CommandError

from games.engine import BadRecord, Playthrough, Record
from games.engine_words import explain

MAX_RECORD_BYTES = 64 * 1024 * 1024


def verified_record(file: Path) -> tuple[Record, list[Playthrough]]:
    """The record, and where each of its games leads. Raises CommandError, with the cause."""
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_RECORD_BYTES + 1)
        if len(content) > MAX_RECORD_BYTES:
            raise BadRecord(f"A record is at most {MAX_RECORD_BYTES >> 20} MiB.")
        record = Record.parse(content)
        return record, record.verify()
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except BadRecord as error:
        raise CommandError(f"{file}: {explain(error)}") from error
