"""The stored ties between a server's scheduled events and its channels."""

from typing import NamedTuple

from bot.store.database import Executor
from bot.tables.kinds import InServer


class Tie(NamedTuple):
    """An event that opens a lobby. A *turn* is one run of the event, which may repeat."""

    event_id: int
    guild_id: int
    channel_id: int
    """It is `NO_CHANNEL` from `off` to the end of the turn, so that no turn gets two lobbies."""
    game: str
    opened_for: float | None
    """The start time of the turn that has had its lobby, until that turn is seen to be over."""
    said_waiting: bool
    """Whether the channel has been told that this turn's lobby waits for another game."""


async def of_server(store: Executor, guild_id: int) -> dict[int, Tie]:
    """A server's ties, by their events' ids."""
    rows = await store.execute("SELECT * FROM nights WHERE guild_id = ?", (guild_id,))
    return {row[0]: Tie(*row) for row in rows}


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


async def note_turn(store: Executor, event_id: int, opened_for: float | None) -> None:
    """Note the turn that has just had its lobby, or with None, that no turn is on."""
    sql = "UPDATE nights SET opened_for = ?, said_waiting = 0 WHERE event_id = ?"
    await store.execute(sql, (opened_for, event_id))


async def note_said_waiting(store: Executor, event_id: int) -> None:
    await store.execute("UPDATE nights SET said_waiting = 1 WHERE event_id = ?", (event_id,))


async def delete(store: Executor, tie: Tie) -> None:
    """Delete a tie, unless its event has since been tied to another channel."""
    sql = "DELETE FROM nights WHERE event_id = ? AND channel_id = ?"
    await store.execute(sql, (tie.event_id, tie.channel_id))


async def delete_server(store: Executor, guild_id: int) -> None:
    await store.execute("DELETE FROM nights WHERE guild_id = ?", (guild_id,))


async def last_game_id(store: Executor, tie: Tie) -> str | None:
    """The id of the latest result of this game in the tied channel, leaving challenges out."""
    rows = await store.execute(
        """
        SELECT game_id FROM results WHERE guild_id = ? AND channel_id = ? AND game = ? AND kind = ?
        ORDER BY id DESC LIMIT 1
        """,
        (tie.guild_id, tie.channel_id, tie.game, InServer.name),
    )
    return rows[0][0] if rows else None
