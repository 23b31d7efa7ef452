"""The stored copies of a text that are neither cards nor sentences: shared lists and penalties."""

import json
from collections.abc import Iterable, Sequence

from bot.decks.removed import Removed
from bot.store.database import Executor


async def note_shared(
    store: Executor, guild_id: int, channel_id: int, message_id: int, keys: Iterable[int]
) -> None:
    """Remember a message that shows the texts with these keys, in case one of them is removed."""
    sql = "INSERT OR REPLACE INTO shared_lists VALUES (?, ?, ?, ?)"
    await store.execute(sql, (guild_id, channel_id, message_id, json.dumps(sorted(keys))))


async def shared_with(store: Executor, guild_id: int, removed: Removed) -> list[tuple[int, int]]:
    """The channel and the id of each shared message that shows a removed text."""
    return await store.execute(
        """
        SELECT DISTINCT channel_id, message_id FROM shared_lists, json_each(keys)
        WHERE guild_id = ? AND value IN (SELECT value FROM json_each(?))
        """,
        (guild_id, json.dumps(list(removed.keys))),
    )


async def delete_shared(store: Executor, guild_id: int, message_id: int | None = None) -> None:
    """Stop remembering a shared message, or with None, all of a server's."""
    sql = "DELETE FROM shared_lists WHERE guild_id = ? AND message_id = coalesce(?, message_id)"
    await store.execute(sql, (guild_id, message_id))


async def clear_options(
    store: Executor, guild_id: int, fields: Sequence[str], removed: Removed
) -> None:
    """Take fields out of the options of a server's results, where the first has a removed text."""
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
