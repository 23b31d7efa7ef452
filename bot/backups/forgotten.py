"""The record of who has been forgotten, by which a restore forgets them again.

A row holds a hash of a person's id and that hash's own key, so it means the same in any database.
The row with an empty salt is nobody. It says that the rows from before its time have been deleted.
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
"""The least time that a row is kept: as long as admins are told to keep their own backups."""
_INSERT = "INSERT INTO forgotten VALUES (?, ?, ?)"
_JSON_COLUMNS = {("games", "snapshot"), ("results", "options")}
"""The columns that have users' ids somewhere in their JSON. Any other is named `user_id`."""


class Forgotten(NamedTuple):
    salt: bytes
    person: int
    at: float


async def note(store: Executor, user_id: int, now: float) -> None:
    salt = secrets.token_bytes(16)
    await store.execute(_INSERT, (salt, keyed_hash(salt, user_id), now))


def add(file: Path, rows: Iterable[Forgotten]) -> None:
    """Add rows to a database of any format. An older Rackbot takes no notice of their table."""
    with copying.connect(file, "rw") as connection:
        connection.execute("BEGIN")
        connection.execute(
            "CREATE TABLE IF NOT EXISTS forgotten"
            " (salt BLOB PRIMARY KEY, person INTEGER NOT NULL, at REAL NOT NULL) WITHOUT ROWID"
        )
        connection.executemany(_INSERT, sorted(rows))
        connection.execute("COMMIT")


async def delete_old(store: Executor, now: float, oldest_copy: float) -> None:
    """Delete the rows that no backup should need any longer."""
    before = min(now - KEPT_SECONDS, oldest_copy)
    if await store.execute("SELECT 1 FROM forgotten WHERE at < ? AND salt != x''", (before,)):
        await store.execute("INSERT OR REPLACE INTO forgotten VALUES (x'', 0, ?)", (before,))
        await store.execute("DELETE FROM forgotten WHERE at < ?", (before,))


def read(file: Path) -> set[Forgotten] | None:
    """A database's rows, or None if it is missing, too damaged or too old to say."""
    if (rows := copying.try_reading(file, "SELECT salt, person, at FROM forgotten")) is None:
        return None
    is_whole = all(tuple(map(type, row)) == (bytes, int, float) for row in rows)
    return {Forgotten(*row) for row in rows} if is_whole else None


def since(backup: Path, rows: Iterable[Forgotten]) -> set[Forgotten]:
    """Those of these rows that came after a backup was made.

    Someone who was forgotten before it is in the backup only by having come back, and must stay.
    """
    its_own = read(backup) or set()
    deleted_before = max((row.at for row in its_own if not row.salt), default=0)
    return {row for row in rows if row.salt and row.at >= deleted_before} - its_own


def find_in(file: Path, rows: set[Forgotten]) -> dict[int, float]:
    """Those of these people whom a database holds, by id, and when each was last forgotten."""
    user_ids = _user_ids(file) if rows else ()
    return {
        user_id: row.at
        for row in sorted(rows, key=lambda row: row.at)
        for user_id in user_ids
        if keyed_hash(row.salt, user_id) == row.person
    }


def _user_ids(file: Path) -> set[int]:
    """Every number in a database of any format that may be a user's id."""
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
