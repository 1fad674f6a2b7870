"""Checks of the machine at start-up. Each returns a problem and how to fix it, or nothing."""

import shutil
import sys
from contextlib import suppress

from django.conf import settings

MIN_FREE_MB = 200
OPEN_FILES_WANTED = (65_536, 10_240)  # each socket is one. macOS may allow only 10,240
MIN_OPEN_FILES = 1024


def at_start_up() -> list[str]:
    return list(filter(None, [raise_open_files(), disk()]))


def raise_open_files() -> str:
    if sys.platform == "win32":
        return ""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES_WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            if soft != resource.RLIM_INFINITY and soft < limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
                soft = limit
    if soft == resource.RLIM_INFINITY or soft >= MIN_OPEN_FILES:
        return ""
    return (
        f"This process may open only {soft} files, which is enough for about {soft // 8} visitors. "
        "Raise the hard limit: `ulimit -Hn`, or LimitNOFILE under systemd."
    )


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def disk() -> str:
    if (free := free_bytes() // 10**6) >= MIN_FREE_MB:
        return ""
    return f"Only {free} MB are free for {settings.DATA_DIR}. Moves fail on a full disk: make room."
