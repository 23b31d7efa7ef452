"""Finding copies of a removed text in messages that the bot posted, and in stored penalties."""

import json
from collections.abc import Iterable, Sequence

from bot.decks.removed import Removed
from bot.store.database import Executor


async def note_shared(
    store: Executor, guild_id: int, channel_id: int, message_id: int, keys: Iterable[int]
) -> None:
    """Record which texts a posted message shows, so that it is deleted if one is removed.

    `keys` are the texts' hashes.
    """
    sql = "INSERT OR REPLACE INTO shared_lists VALUES (?, ?, ?, ?)"
    await store.execute(sql, (guild_id, channel_id, message_id, json.dumps(sorted(keys))))


async def shared_with(store: Executor, guild_id: int, removed: Removed) -> list[tuple[int, int]]:
    """Return (channel id, message id) for each recorded message that shows a removed text."""
    return await store.execute(
        """
        SELECT DISTINCT channel_id, message_id FROM shared_lists, json_each(keys)
        WHERE guild_id = ? AND value IN (SELECT value FROM json_each(?))
        """,
        (guild_id, json.dumps(list(removed.keys))),
    )


async def delete_shared(store: Executor, guild_id: int, message_id: int | None = None) -> None:
    """Delete the record of which texts a message shows, but not the Discord message itself.

    If `message_id` is None, delete all such records for the server.
    """
    sql = "DELETE FROM shared_lists WHERE guild_id = ? AND message_id = coalesce(?, message_id)"
    await store.execute(sql, (guild_id, message_id))


async def clear_options(
    store: Executor, guild_id: int, fields: Sequence[str], removed: Removed
) -> None:
    """Erase texts that moderators removed from the game options stored with a server's results.

    `fields[0]` is the option that holds typed text, such as a penalty for the loser. Where that
    text is removed, all `fields` are deleted.
    """
    values = {
        "guild": guild_id,
        "path": f"$.{fields[0]}",
        "patch": json.dumps(dict.fromkeys(fields)),
    }
    sql = "SELECT DISTINCT json_extract(options, :path) FROM results WHERE guild_id = :guild"
    for (text,) in await store.execute(sql, values):
        if text and removed.has(text):
            await store.execute(
                """
                UPDATE results SET options = json_patch(options, :patch)
                WHERE guild_id = :guild AND json_extract(options, :path) = :text
                """,
                values | {"text": text},
            )
