"""Finding the encoding of a file that somebody has saved.

chardet is imported only when there is such a file. Once used, it holds 27 MB of language models.
"""

import sys
from collections.abc import Sequence

from bot import heap

LARGE_BYTES = 100_000
UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"
SETTINGS_ENCODINGS = *UNICODE, "cp1252"
DECK_ENCODINGS = *UNICODE, "cp1250", "cp1251", "cp1252", "macroman"
"""The encodings that a file may have. With more to choose from, a short file can be misread."""


def encoding_of(content: bytes, among: Sequence[str]) -> str:
    """The encoding of a text file. A file that is no text is called UTF-8, and fails as that."""
    import chardet  # noqa: PLC0415

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=among)
    if len(content) > LARGE_BYTES:  # What is read from it needs the room.
        free_models()
    return found["encoding"] or "utf-8"


def free_models() -> None:
    """Free the language models that chardet has cached. It loads them again if it needs them."""
    if models := sys.modules.get("chardet.models"):
        for each in vars(models).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()
        heap.trim()
