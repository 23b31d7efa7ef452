"""The record of who has used `forget-me`, so that their data is erased again after a restore.

Each row has a salted hash of a user id together with its salt, so it is valid in any database. The
row with an empty salt is a marker, not a person: all rows older than it have been deleted.
"""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bot.store import copying
from bot.store.database import Executor
from bot.store.keyed_hash import keyed_hash
from bot.tables.table import DAY

KEPT_SECONDS = 30 * DAY
"""The minimum time that the record of a `forget-me` request is kept.

It is as long as admins are told to keep their backups.
"""
_INSERT = "INSERT INTO forgotten VALUES (?, ?, ?)"
_JSON_COLUMNS = {("games", "snapshot"), ("results", "options")}
"""The (table, column) pairs whose JSON contains user ids. Other ids are in `user_id` columns."""


class Forgotten(NamedTuple):
    """One `forget-me` request. `person` is the user's id hashed with `salt`."""

    salt: bytes
    person: int
    at: float


async def note(store: Executor, user_id: int, now: float) -> None:
    """Record that a user has been forgotten."""
    salt = secrets.token_bytes(16)
    await store.execute(_INSERT, (salt, keyed_hash(salt, user_id), now))


def add(file: Path, rows: Iterable[Forgotten]) -> None:
    """Insert rows into a database file of any schema version, creating the table if needed.

    An older Rackbot ignores the table.
    """
    with copying.connect(file, "rw") as connection:
        connection.execute("BEGIN")
        connection.execute(
            "CREATE TABLE IF NOT EXISTS forgotten"
            " (salt BLOB PRIMARY KEY, person INTEGER NOT NULL, at REAL NOT NULL) WITHOUT ROWID"
        )
        connection.executemany(_INSERT, sorted(rows))
        connection.execute("COMMIT")


async def delete_old(store: Executor, now: float, oldest_copy: float) -> None:
    """Delete the `forget-me` records that are older than both `KEPT_SECONDS` and the oldest backup.

    `oldest_copy` is that backup's Unix time.
    """
    before = min(now - KEPT_SECONDS, oldest_copy)
    if await store.execute("SELECT 1 FROM forgotten WHERE at < ? AND salt != x''", (before,)):
        await store.execute("INSERT OR REPLACE INTO forgotten VALUES (x'', 0, ?)", (before,))
        await store.execute("DELETE FROM forgotten WHERE at < ?", (before,))


def read(file: Path) -> set[Forgotten] | None:
    """Return a database file's `forgotten` rows, or None if the file or table is missing or
    damaged.
    """
    if (rows := copying.try_reading(file, "SELECT salt, person, at FROM forgotten")) is None:
        return None
    is_whole = all(tuple(map(type, row)) == (bytes, int, float) for row in rows)
    return {Forgotten(*row) for row in rows} if is_whole else None


def since(backup: Path, rows: Iterable[Forgotten]) -> set[Forgotten]:
    """Return the `rows` that were recorded after the backup was made.

    A person who was forgotten earlier is in the backup only if they came back, so their data stays.
    """
    its_own = read(backup) or set()
    deleted_before = max((row.at for row in its_own if not row.salt), default=0)
    return {row for row in rows if row.salt and row.at >= deleted_before} - its_own


def find_in(file: Path, rows: set[Forgotten]) -> dict[int, float]:
    """Find the forgotten people who have data in a database file.

    Returns the time at which each was last forgotten, by user id.
    """
    user_ids = _user_ids(file) if rows else ()
    return {
        user_id: row.at
        for row in sorted(rows, key=lambda row: row.at)
        for user_id in user_ids
        if keyed_hash(row.salt, user_id) == row.person
    }


def _user_ids(file: Path) -> set[int]:
    """Return every number that may be a user id in a database file of any schema version."""
    found: set[int] = set()
    with copying.connect(file, "ro") as connection:
        columns = connection.execute(
            """
            SELECT tables.name, each.name
            FROM sqlite_master AS tables, pragma_table_info(tables.name) AS each
            WHERE tables.type = 'table' AND each.name = 'user_id'
            """
        ).fetchall()
        for table, column in (*columns, *_JSON_COLUMNS):
            sql = f'SELECT DISTINCT CAST({column} AS BLOB) FROM "{table}"'  # noqa: S608 - its own names
            for (value,) in connection.execute(sql):
                found.update(map(int, re.findall(rb"\b\d{15,20}\b", value or b"")))
    return found
