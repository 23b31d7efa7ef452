"""Checking that Python's SQLite library has the features that the bot's SQL uses."""

import sqlite3
from contextlib import closing

from bot.store.errors import StoreError

OLDEST_SQLITE = (3, 35, 0)
"""The first SQLite version with RETURNING, which is the newest feature that the bot uses.

UPDATE FROM, iif, NULLS LAST and window functions are older.
"""


def check_sqlite() -> None:
    """Raise StoreError if SQLite is too old, or was built without the JSON functions."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        fault = "is too old"
    elif not _has_json():
        fault = "was built without the JSON functions"
    else:
        return
    raise StoreError(
        f"This Python has SQLite {sqlite3.sqlite_version}, which {fault}. Rackbot needs "
        f"{'.'.join(map(str, OLDEST_SQLITE))} or later, with the JSON functions. Upgrade the "
        "system's SQLite library, install Rackbot on a Python that brings its own "
        "(`uv python install` fetches one), or run it in Docker."
    )


def _has_json() -> bool:
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json_valid(value) FROM json_each('[]')")
        except sqlite3.Error:
            return False
    return True
