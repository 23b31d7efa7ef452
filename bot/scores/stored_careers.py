"""Queries for careers (each player's totals in a game on a server), and for leaderboards."""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.scores.career import Career
from bot.store.database import Executor

LISTED_DAYS = 90
"""How many days after their latest game a player stays on the all-time leaderboard."""
_CAREER = TypeAdapter(Career)


class Leader(NamedTuple):
    user_id: int
    name: str
    rating: float | None
    wins: int
    games: int
    place: int
    """The player's rank. Tied players have the same rank."""
    row: int
    row_count: int


async def load(
    store: Executor, guild_id: int, game: str, user_ids: Iterable[int | None]
) -> dict[int, Career]:
    rows = await store.execute(
        """
        SELECT user_id, career FROM careers
        WHERE guild_id = ? AND game = ? AND user_id IN (SELECT value FROM json_each(?))
        """,
        (guild_id, game, json.dumps(list(user_ids))),
    )
    return {user_id: _CAREER.validate_json(career) for user_id, career in rows}


async def save(store: Executor, guild_id: int, game: str, careers: Mapping[int, Career]) -> None:
    await store.execute_many(
        "INSERT OR REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(guild_id, game, user_id, each.name, each.skill and each.skill.rating),
                *(each.wins, each.games, each.last_played, json.dumps(each.months)),
                _CAREER.dump_json(each).decode(),
            )
            for user_id, each in careers.items()
        ],
    )


async def rename(store: Executor, guild_id: int, user_id: int, name: str) -> None:
    """Update the name stored in a person's careers on a server.

    Skips the write if it is unchanged.
    """
    values = {"guild": guild_id, "user": user_id, "name": name}
    outdated = "WHERE guild_id = :guild AND user_id = :user AND name != :name"
    if await store.execute(f"SELECT 1 FROM careers {outdated}", values):  # noqa: S608 - a literal
        update = "UPDATE careers SET name = :name, career = json_set(career, '$.name', :name)"
        await store.execute(f"{update} {outdated}", values)


def listed_since(now: float) -> str:
    """Return the date, such as "2026-03-01", that limits the all-time leaderboard.

    A player is listed only if they have played since then.
    """
    return (datetime.fromtimestamp(now, UTC) - timedelta(days=LISTED_DAYS)).date().isoformat()


async def leaders(
    store: Executor,
    guild_id: int,
    game: str,
    rows: range,
    caller: int,
    *,
    month: str | None = None,
    since: str = "",
) -> list[Leader]:
    """Return the given `rows` of a leaderboard (from 1), plus the row of the user `caller`.

    With `month`, players are ranked by that month's wins. Otherwise they are ranked by rating.
    Players who have not played since the date `since` are omitted.
    """
    if month:
        rating, wins = "NULL", "json_extract(months, :month || '[0]')"
        games = "json_extract(months, :month || '[1]')"
        order = "wins DESC"
    else:
        rating, wins, games, order = "rating", "wins", "games", "rating DESC NULLS LAST"
    found = await store.execute(
        f"""
        SELECT * FROM (
            SELECT *, rank() OVER (ORDER BY {order}),
                   row_number() OVER (ORDER BY {order}, wins DESC, games, user_id) AS row,
                   count(*) OVER ()
            FROM (
                SELECT user_id, name, {rating} AS rating, {wins} AS wins, {games} AS games
                FROM careers WHERE guild_id = :guild AND game = :game AND last_played >= :since
            ) WHERE games > 0
        ) WHERE row BETWEEN :first AND :last OR user_id = :caller ORDER BY row
        """,  # noqa: S608 - literals
        {"guild": guild_id, "game": game, "month": f'$."{month}"', "since": since}
        | {"first": rows[0], "last": rows[-1], "caller": caller},
    )
    return [Leader(*row) for row in found]
