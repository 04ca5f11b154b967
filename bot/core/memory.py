"""Has the C library give back the memory that the bot has done with."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGEST_KEPT = 3_200_000
"""In bytes: just over a board's picture, so that drawing one asks the system for nothing."""


def limit_allocator() -> None:
    """Set glibc's allocator, before any thread starts.

    Left alone, it gives each thread a heap of its own, which stays as large as that thread's
    largest job. Threads that take turns at the GIL lose nothing by sharing one.
    """
    if _has_glibc():
        set_option = ctypes.CDLL(None).mallopt
        set_option(_M_ARENA_MAX, 1)
        set_option(_M_MMAP_THRESHOLD, _LARGEST_KEPT)
        set_option(_M_TRIM_THRESHOLD, 2 * _LARGEST_KEPT)


def give_back_free_memory() -> None:
    """Return the heap's free pages to the system, which glibc does by itself only at its end."""
    if _has_glibc():
        ctypes.CDLL(None).malloc_trim(0)


def _has_glibc() -> bool:
    return platform.libc_ver()[0] == "glibc"
