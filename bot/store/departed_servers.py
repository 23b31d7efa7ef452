"""Servers that have removed the bot."""

import json
from collections.abc import Iterable

from bot.store.database import Database


async def note(database: Database, guild_id: int, now: float) -> None:
    await database.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, now))


async def cancel(database: Database, guild_id: int) -> None:
    await database.execute("DELETE FROM departures WHERE guild_id = ?", (guild_id,))


async def compare(database: Database, present: Iterable[int], now: float) -> None:
    """Catch up with the removals and returns that happened while the bot was down."""
    values = {"present": json.dumps(list(present)), "now": now}
    async with database.transaction() as store:
        await store.execute(
            """
            INSERT OR IGNORE INTO departures SELECT guild_id, :now FROM (
                SELECT guild_id FROM careers UNION SELECT guild_id FROM highlights
                UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM decks
                UNION SELECT guild_id FROM hidden_cards UNION SELECT guild_id FROM games
                UNION SELECT guild_id FROM channel_players UNION SELECT guild_id FROM suggestions
                UNION SELECT DISTINCT guild_id FROM heard_cards
                UNION SELECT guild_id FROM daily_players
            ) WHERE guild_id > 0 AND guild_id NOT IN (SELECT value FROM json_each(:present))
            """,
            values,
        )
        await store.execute(
            "DELETE FROM departures WHERE guild_id IN (SELECT value FROM json_each(:present))",
            values,
        )


async def load(database: Database) -> list[tuple[int, float]]:
    return await database.execute("SELECT guild_id, noticed_at FROM departures")
