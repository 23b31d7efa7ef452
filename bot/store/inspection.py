"""Queries about a database's health, for `rackbot doctor`."""

from pydantic import ValidationError

from bot.store import decks
from bot.store.database import Database


async def format_of(database: Database) -> int:
    """Return the database's schema version."""
    [(version,)] = await database.execute("PRAGMA user_version")
    return int(version)


async def unreadable_games(database: Database) -> list[tuple[str, str]]:
    """The id of each game that could not be loaded, and the reason."""
    return await database.execute("SELECT id, set_aside FROM games WHERE set_aside IS NOT NULL")


async def guilds_with_broken_decks(database: Database) -> list[int]:
    broken = []
    for (guild_id,) in await database.execute("SELECT DISTINCT guild_id FROM decks"):
        try:
            await decks.of_guild(database, guild_id)
        except ValidationError:
            broken.append(guild_id)
    return broken
