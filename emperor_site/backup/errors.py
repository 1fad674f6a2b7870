"""Why there can be no backup or no restore, in one line for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError


class BackupError(Exception):
    """Its text says what is wrong, and what to do about it."""


@contextmanager
def explaining(failure: str) -> Iterator[None]:
    """End the command with `failure` and its cause, if the block fails."""
    try:
        yield
    except BackupError as error:
        raise CommandError(f"{failure}. {error}") from error
    except OSError as error:
        raise CommandError(f"{failure}: {error.strerror or error}.") from error
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]  # the rest may quote a row
        raise CommandError(f"{failure}. The database says: {cause}") from error
