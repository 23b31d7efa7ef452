"""Games in progress, each one JSON snapshot, and the record of the messages sent for each."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Database, Executor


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


async def load(database: Database) -> list[StoredGame]:
    """Every game, newest first."""
    # A snapshot that is not even text must reach the caller, who sets it aside.
    rows = await database.execute(
        "SELECT id, game, guild_id, CAST(snapshot AS BLOB) FROM games ORDER BY rowid DESC"
    )
    return [
        StoredGame(game_id, game, guild_id, snapshot.decode(errors="replace"))
        for game_id, game, guild_id, snapshot in rows
    ]


async def set_aside(database: Database, game_id: str, reason: str) -> None:
    await database.execute("UPDATE games SET set_aside = ? WHERE id = ?", (reason, game_id))


async def delete(store: Executor, game_id: str) -> None:
    await store.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def save_sent_messages(database: Database, game_id: str, record: str) -> None:
    await database.batches.write(_SAVE_SENT_MESSAGES, (game_id, record))


async def load_sent_messages(database: Database) -> dict[str, bytes]:
    return dict(await database.execute("SELECT game_id, CAST(record AS BLOB) FROM sent_messages"))
