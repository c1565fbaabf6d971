"""Tuning the C library's allocator, so that one large job does not leave a process large for good.

Without glibc, these functions do nothing.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_freed_memory() -> None:
    """Have large blocks given back to the system when they are freed.

    By default glibc keeps blocks of up to 32 MB once it has seen one, in a separate heap for each thread.
    """
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, 2**19)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 2**21)
        _glibc.mallopt(_M_ARENA_MAX, 1)


def trim_memory() -> None:
    """Give back the free pages that lie between small blocks."""
    if _glibc:
        _glibc.malloc_trim(0)
