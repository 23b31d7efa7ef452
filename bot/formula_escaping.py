"""Escaping CSV cells so that a spreadsheet does not run them as formulas."""

import re

# A spreadsheet that assumes a different delimiter can start a new cell inside the text.
_CELL_START = r"(?:^|(?<=[,;|\t\r\n]))"
# A character that starts a formula (normal or full-width), or an apostrophe. An original apostrophe
# is escaped too, so that it can be told from one that `safe_cell` adds.
_SIGN = r"""(?=[ "\xa0]*[=+\-@'\uff1d\uff0b\uff0d\uff20])"""
_UNGUARDED = re.compile(_CELL_START + _SIGN)
_GUARDED = re.compile(_CELL_START + "'" + _SIGN)


def safe_cell(text: str) -> str:
    """Return the text with an apostrophe inserted wherever a spreadsheet formula could begin."""
    return _UNGUARDED.sub("'", text)


def original_cell(text: str) -> str:
    """The inverse of `safe_cell`."""
    return _GUARDED.sub("", text)
