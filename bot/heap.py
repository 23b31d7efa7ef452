"""Keeping glibc's allocator from holding on to freed memory. Without glibc, this does nothing."""

import ctypes
import platform
import sys

_M_ARENA_MAX = -8
_HAS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_GLIBC = ctypes.CDLL(None) if _HAS_GLIBC else None


def share_among_threads() -> None:
    """Make all threads share one malloc arena, so that each can reuse what another has freed."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim() -> None:
    """Return the heap's free pages to the operating system."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
