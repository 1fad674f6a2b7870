"""Spares Python work that no test looks at."""

import atexit
import gc


def collect_garbage_seldom():
    """What has been imported by now stays to the end, so it need not be searched either.

    Nor need anything be at the exit.
    """
    gc.freeze()
    atexit.register(gc.freeze)
    gc.set_threshold(50_000, 20, 100)


def with_a_large_stack(function):
    """Calls it.

    CPython keeps frames in blocks of 16 KB. It maps a new block for each call that crosses the end
    of one, which is thousands of times a second in Django. This frame claims 1 MB, and so gets a
    block of 2 MB, whose other half holds the calls beneath it.
    """
    return function()


with_a_large_stack.__code__ = with_a_large_stack.__code__.replace(co_stacksize=2**17)
