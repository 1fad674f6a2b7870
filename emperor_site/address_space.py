"""Fitting under a `ulimit -v`, which counts the addresses that threads reserve and never use."""

import ctypes
import os
import sys
import threading
from contextlib import suppress

ARENAS = 2  # of 64 MB. glibc would make one for each thread, up to eight for each core
STACK_BYTES = 1024 * 1024  # in place of 8 MB. Each request in a queue holds a thread
_M_ARENA_MAX = -8  # glibc's number for the option


def economise() -> None:
    """Call it before the first thread starts."""
    if sys.platform != "linux":
        return
    import resource

    if "MALLOC_ARENA_MAX" not in os.environ:
        os.environ["MALLOC_ARENA_MAX"] = str(ARENAS)  # for the processes that we start
        with suppress(AttributeError):  # another C library has neither arenas nor the function
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, ARENAS)
    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        threading.stack_size(STACK_BYTES)
