"""The stored careers, and the leaderboards that are read from them."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.scores.career import Career
from bot.store.database import Executor

_CAREER = TypeAdapter(Career)


class Leader(NamedTuple):
    user_id: int
    name: str
    rating: float | None
    wins: int
    games: int
    place: int
    """The rank, which equal players share."""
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
        "INSERT OR REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(guild_id, game, user_id, each.name, each.skill and each.skill.rating),
                *(each.wins, each.games, each.month, each.month_wins, each.month_games),
                _CAREER.dump_json(each).decode(),
            )
            for user_id, each in careers.items()
        ],
    )


async def leaders(
    store: Executor, guild_id: int, game: str, month: str | None, rows: range, caller: int
) -> list[Leader]:
    """These rows of a leaderboard, counted from 1, and the caller's own."""
    if month:
        figures, order = "NULL, month_wins, month_games", "month_wins DESC"
        among_equals = "month_games"
    else:
        figures, order = "rating, wins, games", "rating DESC NULLS LAST"
        among_equals = "wins DESC, games"
    found = await store.execute(
        f"""
        SELECT * FROM (
            SELECT user_id, name, {figures}, rank() OVER (ORDER BY {order}),
                   row_number() OVER (ORDER BY {order}, {among_equals}, user_id) AS row,
                   count(*) OVER ()
            FROM careers WHERE guild_id = ? AND game = ? AND month = coalesce(?, month)
        ) WHERE row BETWEEN ? AND ? OR user_id = ? ORDER BY row
        """,  # noqa: S608 - literals
        (guild_id, game, month, rows[0], rows[-1], caller),
    )
    return [Leader(*row) for row in found]
