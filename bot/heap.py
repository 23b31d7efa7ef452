"""Keeping glibc's allocator from holding on to freed memory. Without glibc, this does nothing."""

import ctypes
import platform

_M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_among_threads() -> None:
    """Have all threads use one heap. With one each, what one frees is of no use to the others."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Give the heap's free pages back to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
