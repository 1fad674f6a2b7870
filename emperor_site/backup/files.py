"""Writing a file whole or not at all, and telling the operator in one line why not."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import DatabaseError

DRAFTS = ".emperor-"  # how the names of our temporary folders begin


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file that takes the place of `path` if the block succeeds."""
    with TemporaryDirectory(dir=path.parent, prefix=DRAFTS) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    if os.name == "posix":  # where a new name outlives a power cut only once its folder is synced
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class BackupError(Exception):
    """Its text says what is wrong, and what to do about it."""


@contextmanager
def as_command_error(failure: str) -> Iterator[None]:
    """If the block fails, raise CommandError with `failure` and the cause."""
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{failure}. {error}") from error
    except OSError as error:
        raise CommandError(f"{failure}: {error.strerror or error}.") from error
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]  # the rest may quote a row
        raise CommandError(f"{failure}. The database says: {cause}") from error
