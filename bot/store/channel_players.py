"""The people on each server who chose to get their cards in the channel instead of by DM."""

from bot.store.database import Executor


async def has(store: Executor, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM channel_players WHERE guild_id = ? AND user_id = ?"
    return bool(await store.execute(sql, (guild_id, user_id)))


async def put(store: Executor, guild_id: int, user_id: int, *, chosen: bool) -> None:
    add = "INSERT OR IGNORE INTO channel_players VALUES (?, ?)"
    remove = "DELETE FROM channel_players WHERE guild_id = ? AND user_id = ?"
    await store.execute(add if chosen else remove, (guild_id, user_id))


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM channel_players WHERE guild_id = ?", (guild_id,))
