"""Keeping a cell of a CSV file from running as a formula."""

import re

# A spreadsheet that assumes another delimiter than ours starts a new cell inside the text.
_CELL_START = r"(?:^|(?<=[,;|\t\r\n]))"
# A formula's sign, in either width, or an apostrophe, which must be told from the guard.
_SIGN = r"""(?=[ "\xa0]*[=+\-@'\uff1d\uff0b\uff0d\uff20])"""
_UNGUARDED = re.compile(_CELL_START + _SIGN)
_GUARDED = re.compile(_CELL_START + "'" + _SIGN)


def safe_cell(text: str) -> str:
    """The text with an apostrophe wherever a formula could begin."""
    return _UNGUARDED.sub("'", text)


def original_cell(text: str) -> str:
    """The inverse of `safe_cell`."""
    return _GUARDED.sub("", text)
