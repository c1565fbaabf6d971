"""Tuning the garbage collector and the C library's allocator. Without glibc, the allocator is left as it is."""

import ctypes
import gc
import platform
from collections.abc import Sized

GC_ALLOCATIONS = 2_000
GC_ALLOCATIONS_PER_INTERACTION = 400

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def pace_garbage_collector(running: Sized) -> None:
    """Keep its pauses short on a quiet bot, and on a busy one keep it from going through the `running` interactions."""

    def set_threshold(_phase: str, _info: object) -> None:
        gc.set_threshold(GC_ALLOCATIONS + GC_ALLOCATIONS_PER_INTERACTION * len(running), 1, 100)

    gc.collect()
    gc.freeze()  # what the start made lives for good
    gc.callbacks.append(set_threshold)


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
