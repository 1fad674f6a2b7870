"""What the processes of a test run agree on, make once for all, or must not take twice."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

PATIENCE = 90  # seconds for what must happen, however busy the machine. Only a failure takes them

# The first process of a run makes the folder, and those that it starts inherit the name.
if "TEST_RUN_FOLDER" not in os.environ:
    os.environ["TEST_RUN_FOLDER"] = tempfile.mkdtemp(prefix="emperor-run-")
    atexit.register(shutil.rmtree, os.environ["TEST_RUN_FOLDER"], ignore_errors=True)
_RUN_FOLDER = Path(os.environ["TEST_RUN_FOLDER"])


def made_once(name, fill):
    """A folder that `fill(folder)` has filled, in this process or another. Do not change it."""
    folder, done = _RUN_FOLDER / name, _RUN_FOLDER / f"{name}.done"
    with FileLock(_RUN_FOLDER / f"{name}.lock"):
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            done.touch()
    return folder


def claim(name):
    """Whether no process of this run has claimed it before."""
    try:
        (_RUN_FOLDER / f"{name}.claimed").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
