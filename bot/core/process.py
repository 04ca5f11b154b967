"""Tunes this process on Linux: thread priorities, core affinity and glibc's allocator."""

import ctypes
import os
import platform
import random
import sys
from contextlib import suppress

_NICENESS = 10
"""The niceness that gives a thread about a tenth of a contended core."""

if sys.platform == "linux":
    _CORES = sorted(os.sched_getaffinity(0))


def pin_to_one_core() -> None:
    """On a machine with two cores, pin the threads that serve interactions to one of them.

    That stops them contending for the GIL from different cores, and leaves the other core for
    searches. Beside busy programs, responses come several times sooner.
    """
    if sys.platform == "linux" and len(_CORES) == 2:
        with suppress(OSError):  # a sandbox may forbid it
            os.sched_setaffinity(0, [random.choice(_CORES)])
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def lower_priority() -> None:
    """Let this thread use any core, at low priority.

    Idle priority would be too low: beside a busy program the thread would starve, sometimes while
    holding the GIL, and stall the whole bot.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
        with suppress(OSError):
            os.sched_setaffinity(0, _CORES)


_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_KEPT = 3_200_000
"""Bytes. Just over a picture in full colour, so that drawing one needs no system call."""


def limit_allocator() -> None:
    """Limit glibc to one heap. Call this before any thread starts.

    By default each thread gets a heap of its own, which stays as large as its largest job.
    """
    if _has_glibc():
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, _LARGEST_KEPT)
        set_option(_M_TRIM_THRESHOLD, 2 * _LARGEST_KEPT)


def release_free_memory() -> None:
    """Return the heap's free pages to the system. By itself, glibc trims only the heap's end."""
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"
