"""Writing a file so that it is private, and either whole or as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file that takes the place of `path` if the block succeeds."""
    with TemporaryDirectory(dir=path.parent, prefix=".emperor-") as folder:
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
