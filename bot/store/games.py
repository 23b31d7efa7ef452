"""Games in progress, each one JSON snapshot, and the record of the messages sent for each."""

import math
from collections.abc import AsyncIterator, Iterable, Mapping
from typing import Any, NamedTuple

from bot.store.database import Database, Executor

PAGE_ROWS = 100


class StoredGame(NamedTuple):
    id: str
    game: str
    guild_id: int | None
    snapshot: str


_SAVE = """
    INSERT INTO games (id, game, guild_id, snapshot) VALUES {rows}
    ON CONFLICT (id) DO UPDATE SET snapshot = excluded.snapshot, set_aside = NULL
"""


_SAVE_SENT_MESSAGES = """
    INSERT OR REPLACE INTO sent_messages
    SELECT * FROM (VALUES {rows}) WHERE column1 IN (SELECT id FROM games)
"""


async def save(database: Database, game: StoredGame) -> None:
    await database.batches.write(_SAVE, game)


async def save_in(transaction: Executor, games: Iterable[StoredGame]) -> None:
    for game in games:
        await transaction.execute(_SAVE.format(rows="(?, ?, ?, ?)"), game)


async def mentioning(database: Database, user_id: int) -> list[str]:
    """The games that have a user's id in their snapshot, or in the record of their messages."""
    rows = await database.execute(
        """
        SELECT id FROM games LEFT JOIN sent_messages ON game_id = id
        WHERE instr(snapshot, :user) OR instr(record, :user)
        """,
        {"user": str(user_id)},
    )
    return [game_id for (game_id,) in rows]


async def delete_set_aside(database: Database, guild_id: int) -> None:
    sql = "DELETE FROM games WHERE guild_id = ? AND set_aside IS NOT NULL"
    await database.execute(sql, (guild_id,))


async def _in_pages(database: Database, columns: str, table: str) -> AsyncIterator[Any]:
    """A table's rows, newest first. Read at once, they would leave the heap half as large again."""
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid < ? ORDER BY rowid DESC LIMIT ?"  # noqa: S608
    before = math.inf
    while rows := await database.execute(sql, (before, PAGE_ROWS)):
        before = rows[-1][0]
        for row in rows:
            yield row[1:]


async def load(database: Database) -> AsyncIterator[StoredGame]:
    """Every game, newest first."""
    # A snapshot that is not even text must reach the caller, who sets it aside.
    rows = _in_pages(database, "id, game, guild_id, CAST(snapshot AS BLOB)", "games")
    async for game_id, game, guild_id, snapshot in rows:
        yield StoredGame(game_id, game, guild_id, snapshot.decode(errors="replace"))


async def set_aside(database: Database, reasons: Mapping[str, str]) -> None:
    """Mark these games as unreadable, by their ids, and no others."""
    async with database.transaction() as store:
        await store.execute("UPDATE games SET set_aside = NULL WHERE set_aside IS NOT NULL")
        rows = ((reason, game_id) for game_id, reason in reasons.items())
        await store.execute_many("UPDATE games SET set_aside = ? WHERE id = ?", rows)


async def delete(store: Executor, game_id: str) -> None:
    await store.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def save_sent_messages(database: Database, game_id: str, record: str) -> None:
    await database.batches.write(_SAVE_SENT_MESSAGES, (game_id, record))


def load_sent_messages(database: Database) -> AsyncIterator[tuple[str, bytes]]:
    """Each game's id with its record."""
    return _in_pages(database, "game_id, CAST(record AS BLOB)", "sent_messages")
