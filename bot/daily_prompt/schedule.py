"""When each channel is next due to advance its daily rounds and post, and whose posts are stopped.

All channels share one queue and one timer, so that many channels due at midnight do not run at
once.
"""

from typing import NamedTuple

from bot.store.database import Executor
from bot.timers import Timer

TIMER = Timer("daily_prompt")
"""The timer that advances the daily rounds, and sends the post, of each channel that is due.

Set it to now after making a channel due earlier.
"""


class DueChannel(NamedTuple):
    guild_id: int
    id: int
    stopped: bool


async def schedule_by(store: Executor, guild_id: int, channel_id: int, at: float) -> None:
    """Make the channel due to advance its daily rounds and post at the Unix time `at`.

    If it is already due earlier, it keeps the earlier time.
    """
    sql = """
        INSERT INTO prompt_channels (channel_id, guild_id, due_at) VALUES (:id, :guild, :at)
        ON CONFLICT DO UPDATE SET due_at = min(coalesce(due_at, :at), :at)
    """
    await store.execute(sql, {"id": channel_id, "guild": guild_id, "at": at})


async def schedule_server(store: Executor, guild_id: int, at: float) -> None:
    """Make a server's daily prompt channels due to advance and post at the Unix time `at`."""
    await store.execute("UPDATE prompt_channels SET due_at = ? WHERE guild_id = ?", (at, guild_id))


async def first_due(store: Executor) -> float | None:
    at: float | None = (await store.execute("SELECT min(due_at) FROM prompt_channels"))[0][0]
    return at


async def claim(store: Executor, now: float, retry_at: float) -> DueChannel | None:
    """Return the channel that has been due longest, or None if none is due.

    It is rescheduled for `retry_at`, so that it is retried if `release` is never called.
    """
    sql = """
        UPDATE prompt_channels SET due_at = ? WHERE channel_id =
        (SELECT channel_id FROM prompt_channels WHERE due_at <= ? ORDER BY due_at LIMIT 1)
        RETURNING guild_id, channel_id, stopped
    """
    return next(map(DueChannel._make, await store.execute(sql, (retry_at, now))), None)


async def release(store: Executor, channel_id: int, retry_at: float, next_at: float) -> None:
    """Finish work on a channel that `claim` returned, and make it due again at `next_at`.

    If its due time is no longer `retry_at`, it was rescheduled meanwhile and keeps that time.
    Otherwise, if it has no daily rounds, it is unscheduled, and its row is deleted unless a
    moderator has stopped its posts.
    """
    sql = """
        UPDATE prompt_channels
        SET due_at = (SELECT :next FROM prompt_rounds WHERE channel_id = :id)
        WHERE channel_id = :id AND due_at = :retry
    """
    await store.execute(sql, {"id": channel_id, "retry": retry_at, "next": next_at})
    sql = "DELETE FROM prompt_channels WHERE channel_id = ? AND due_at IS NULL AND NOT stopped"
    await store.execute(sql, (channel_id,))


async def is_stopped(store: Executor, channel_id: int) -> bool:
    sql = "SELECT 1 FROM prompt_channels WHERE channel_id = ? AND stopped"
    return bool(await store.execute(sql, (channel_id,)))


async def set_stopped(store: Executor, channel_id: int, *, stopped: bool) -> None:
    sql = "UPDATE prompt_channels SET stopped = ? WHERE channel_id = ?"
    await store.execute(sql, (stopped, channel_id))


async def delete_channel(store: Executor, channel_id: int) -> None:
    """Delete a channel's schedule row, and with it all of the channel's daily rounds."""
    await store.execute("DELETE FROM prompt_channels WHERE channel_id = ?", (channel_id,))
