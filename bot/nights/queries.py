"""Queries for the links from a server's scheduled event to the channel for its game night."""

from typing import NamedTuple

from bot.store.database import Executor
from bot.tables.kinds import InServer


class EventLink(NamedTuple):
    """A link from a scheduled event to the channel and game whose lobby opens when it starts.

    An event may repeat, and so have many occurrences.
    """

    event_id: int
    guild_id: int
    channel_id: int
    """The lobby's channel, or `NO_CHANNEL` if the event was unlinked with the `off` option.

    An unlinked row is kept until the event's current occurrence ends, so that linking the event
    again cannot open a second lobby.
    """
    game: str
    opened_for: float | None
    """The start time of the event's occurrence for which a lobby has been opened.

    None if there is none, or that occurrence has ended.
    """
    said_waiting: bool
    """True if the bot has told the channel that the running event's lobby cannot open yet."""


async def of_server(store: Executor, guild_id: int) -> dict[int, EventLink]:
    """Return a server's event-to-channel links, keyed by event id."""
    rows = await store.execute("SELECT * FROM nights WHERE guild_id = ?", (guild_id,))
    return {row[0]: EventLink(*row) for row in rows}


async def servers(store: Executor) -> set[int]:
    return {guild_id for (guild_id,) in await store.execute("SELECT guild_id FROM nights")}


async def save(store: Executor, event_id: int, guild_id: int, channel_id: int, game: str) -> None:
    await store.execute(
        """
        INSERT INTO nights VALUES (?, ?, ?, ?, NULL, 0) ON CONFLICT (event_id)
        DO UPDATE SET channel_id = excluded.channel_id, game = excluded.game
        """,
        (event_id, guild_id, channel_id, game),
    )


async def note_occurrence(store: Executor, event_id: int, opened_for: float | None) -> None:
    """Store the start time of the event occurrence whose lobby was opened. None clears it."""
    sql = "UPDATE nights SET opened_for = ?, said_waiting = 0 WHERE event_id = ?"
    await store.execute(sql, (opened_for, event_id))


async def note_said_waiting(store: Executor, event_id: int) -> None:
    await store.execute("UPDATE nights SET said_waiting = 1 WHERE event_id = ?", (event_id,))


async def delete(store: Executor, link: EventLink) -> None:
    """Delete an event's link, unless the event has since been linked to another channel."""
    sql = "DELETE FROM nights WHERE event_id = ? AND channel_id = ?"
    await store.execute(sql, (link.event_id, link.channel_id))


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM nights WHERE guild_id = ?", (guild_id,))


async def last_game_id(store: Executor, link: EventLink) -> str | None:
    """Return the id of the latest finished game of the link's game type in its channel, or None.

    Challenges are not counted.
    """
    rows = await store.execute(
        """
        SELECT game_id FROM results WHERE guild_id = ? AND channel_id = ? AND game = ? AND kind = ?
        ORDER BY id DESC LIMIT 1
        """,
        (link.guild_id, link.channel_id, link.game, InServer.name),
    )
    return rows[0][0] if rows else None
