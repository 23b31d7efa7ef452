"""Storing games in progress: a JSON snapshot of each, and the record of its Discord messages."""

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
    """Return the ids of the games whose snapshot or message record contains the user's id."""
    rows = await database.execute(
        """
        SELECT id FROM games LEFT JOIN sent_messages ON game_id = id
        WHERE instr(snapshot, :user) OR instr(record, :user)
        """,
        {"user": str(user_id)},
    )
    return [game_id for (game_id,) in rows]


async def delete_set_aside(database: Database, guild_id: int) -> None:
    """Delete the server's games that are marked as unreadable."""
    sql = "DELETE FROM games WHERE guild_id = ? AND set_aside IS NOT NULL"
    await database.execute(sql, (guild_id,))


async def _in_pages(database: Database, columns: str, table: str) -> AsyncIterator[Any]:
    """Yield an SQL table's rows, newest first, reading a page at a time.

    Reading them all at once would leave the heap about 50% larger.
    """
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid < ? ORDER BY rowid DESC LIMIT ?"  # noqa: S608
    before = math.inf
    while rows := await database.execute(sql, (before, PAGE_ROWS)):
        before = rows[-1][0]
        for row in rows:
            yield row[1:]


async def load(database: Database) -> AsyncIterator[StoredGame]:
    """Every game, newest first."""
    # Read as bytes, so that a snapshot with invalid UTF-8 still reaches the caller, which marks the
    # game as unreadable.
    rows = _in_pages(database, "id, game, guild_id, CAST(snapshot AS BLOB)", "games")
    async for game_id, game, guild_id, snapshot in rows:
        yield StoredGame(game_id, game, guild_id, snapshot.decode(errors="replace"))


async def set_aside(database: Database, reasons: Mapping[str, str]) -> None:
    """Mark the stored games in `reasons` as unreadable, and clear that mark on all other games.

    `reasons` maps a game's id to the reason why it could not be loaded.
    """
    async with database.transaction() as store:
        await store.execute("UPDATE games SET set_aside = NULL WHERE set_aside IS NOT NULL")
        rows = ((reason, game_id) for game_id, reason in reasons.items())
        await store.execute_many("UPDATE games SET set_aside = ? WHERE id = ?", rows)


async def delete(store: Executor, game_id: str) -> None:
    await store.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def save_sent_messages(database: Database, game_id: str, record: str) -> None:
    await database.batches.write(_SAVE_SENT_MESSAGES, (game_id, record))


def load_sent_messages(database: Database) -> AsyncIterator[tuple[str, bytes]]:
    """Yield each game's id with the JSON record of its Discord messages."""
    return _in_pages(database, "game_id, CAST(record AS BLOB)", "sent_messages")
