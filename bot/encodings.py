"""Detecting the text encoding of a user's file.

chardet is imported only when needed, because once used it holds 27 MB of language models.
"""

import sys
from collections.abc import Sequence

from bot import heap

LARGE_BYTES = 100_000
UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
SETTINGS_ENCODINGS = *UNICODE, "cp1252"
DECK_ENCODINGS = *UNICODE, "cp1250", "cp1251", "cp1252", "macroman"
"""The encodings considered for a deck file. With more candidates, short files get misdetected."""


def encoding_of(content: bytes, among: Sequence[str]) -> str:
    """Return which of the encodings `among` a file uses.

    For a file that is not text, return "utf-8", so that decoding it fails.
    """
    import chardet  # noqa: PLC0415

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=among)
    if len(content) > LARGE_BYTES:  # Parsing a large file needs the memory.
        free_models()
    return found["encoding"] or "utf-8"


def free_models() -> None:
    """Free the language models that chardet has cached. It loads them again if it needs them."""
    if models := sys.modules.get("chardet.models"):
        for each in vars(models).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
        heap.trim()
