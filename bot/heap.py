"""Keeping glibc's allocator from holding on to freed memory. Without glibc, this does nothing."""

import ctypes
import platform
import sys

_M_ARENA_MAX = -8
_HAS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_GLIBC = ctypes.CDLL(None) if _HAS_GLIBC else None


def share_among_threads() -> None:
    """Have all threads use one heap. With one each, what one frees is of no use to the others."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Give the heap's free pages back to the system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
