"""Tuning the C library's allocator, so that one large job does not leave a process large for good."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def return_freed_memory() -> None:
    """Have glibc give large blocks back to the system when they are freed. Elsewhere this does nothing.

    By default it keeps blocks of up to 32 MB once it has seen one, in a separate heap for each thread.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 2**19)
        mallopt(_M_TRIM_THRESHOLD, 2**21)
        mallopt(_M_ARENA_MAX, 1)
