"""Deleting a game, a player or all scores from a server, and anonymising a person's scores."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.scores.totals import CareerTotals
from bot.store.database import Executor
from bot.store.results import NO_GUILD


class Pseudonym(NamedTuple):
    """The id and name that replace those of a person who asked to be forgotten.

    The id is negative, so it cannot be a real Discord id.
    """

    id: int
    name: str

    @staticmethod
    def random() -> "Pseudonym":
        return Pseudonym(-1 - secrets.randbits(62), f"Anon {secrets.token_hex(2).upper()}")


@asynccontextmanager
async def _removing(totals: CareerTotals, guild_id: int) -> AsyncIterator[Executor]:
    """Open a transaction for deleting a server's game results.

    Once it commits, recompute each player's all-time totals on that server from the results left.
    """
    async with totals.lock, totals.database.transaction() as store:
        yield store
        await store.execute("INSERT OR IGNORE INTO stale_careers VALUES (?)", (guild_id,))
    await totals.rebuild_stale()


async def remove_game(totals: CareerTotals, guild_id: int, game_id: str) -> None:
    async with _removing(totals, guild_id) as store:
        values = guild_id, game_id
        await store.execute("DELETE FROM results WHERE guild_id = ? AND game_id = ?", values)
        await store.execute("DELETE FROM highlights WHERE guild_id = ? AND game_id = ?", values)


async def remove_player(totals: CareerTotals, guild_id: int, user_id: int) -> None:
    async with _removing(totals, guild_id) as store:
        values = guild_id, user_id
        left = await store.execute(
            """
            DELETE FROM result_players
            WHERE (SELECT guild_id FROM results WHERE id = result_id) = ? AND user_id = ?
            RETURNING result_id
            """,
            values,
        )
        await store.execute_many(
            """
            DELETE FROM results WHERE id = ? AND NOT EXISTS
            (SELECT 1 FROM result_players WHERE result_id = id AND user_id IS NOT NULL)
            """,
            left,
        )
        await store.execute("DELETE FROM highlights WHERE guild_id = ? AND user_id = ?", values)


async def reset(totals: CareerTotals, guild_id: int) -> None:
    """Delete all of a server's scores, in batches so that other servers' games are not blocked."""
    async with totals.lock:
        await totals.mark_stale(guild_id)
        for table in ("results", "highlights"):
            sql = f"""
                DELETE FROM {table}
                WHERE rowid IN (SELECT rowid FROM {table} WHERE guild_id = ? LIMIT 1000) RETURNING 1
            """  # noqa: S608 - literals
            while await totals.database.execute(sql, (guild_id,)):
                pass
    await totals.rebuild_stale()


async def forget(totals: CareerTotals, user_id: int, pseudonym: Pseudonym) -> None:
    """Replace a person with a pseudonym in all scores, and delete what concerns only them.

    That is their games in DMs, their card suggestions and the record of the channels they played
    in.
    """
    person = {"user": user_id, "id": pseudonym.id, "name": pseudonym.name, "dms": NO_GUILD}
    statements = (
        """
        DELETE FROM results WHERE guild_id IS NULL
        AND id IN (SELECT result_id FROM result_players WHERE user_id = :user)
        """,
        "DELETE FROM careers WHERE guild_id = :dms AND user_id = :user",
        "DELETE FROM channel_players WHERE user_id = :user",
        "DELETE FROM suggestions WHERE user_id = :user",
        "UPDATE result_players SET user_id = :id, name = :name WHERE user_id = :user",
        "UPDATE highlights SET user_id = :id, name = :name WHERE user_id = :user",
        "UPDATE results SET options = replace(options, :user, :id) WHERE instr(options, :user)",
        """
        UPDATE careers SET user_id = :id, name = :name, career = json_set(career, '$.name', :name)
        WHERE user_id = :user
        """,
        "UPDATE careers SET career = replace(career, :user, :id) WHERE instr(career, :user)",
    )
    async with totals.lock, totals.database.transaction() as store:
        for statement in statements:
            await store.execute(statement, person)
