"""Finished games."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

import aiosqlite

from bot.store.database import Database

_BATCH = 500


@dataclass(frozen=True, slots=True)
class PlayerResult:
    user_id: int | None
    name: str
    won: bool
    total_points: int
    departure: Literal["left", "kicked"] | None
    joined_in: int
    stats: dict[str, int]


@dataclass(frozen=True, slots=True)
class Result:
    game_id: str
    game: str
    guild_id: int | None
    channel_id: int
    finished_at: str
    finished_early: bool
    params: dict[str, int | bool | str | None]
    options: str
    pace: str
    players: tuple[PlayerResult, ...]


class Leader(NamedTuple):
    name: str
    wins: int
    games: int


async def record(connection: aiosqlite.Connection, result: Result) -> None:
    """Store a result. Storing it again brings only the players' `stats` up to date."""
    await connection.execute(
        """
        INSERT INTO results (game_id, game, guild_id, channel_id, finished_at, finished_early,
                             params, options, pace)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game_id) DO NOTHING
        """,
        (
            *(result.game_id, result.game, result.guild_id, result.channel_id),
            *(result.finished_at, result.finished_early, json.dumps(result.params)),
            *(result.options, result.pace),
        ),
    )
    await connection.executemany(
        """
        INSERT INTO result_players
        VALUES ((SELECT id FROM results WHERE game_id = ?), ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (result_id, seat) DO UPDATE SET stats = excluded.stats
        """,
        [
            (
                *(result.game_id, seat, player.user_id, player.name, player.won),
                *(player.total_points, player.departure, player.joined_in),
                json.dumps(player.stats),
            )
            for seat, player in enumerate(result.players)
        ],
    )


async def _select(database: Database, ids: str, *values: object) -> dict[int, Result]:
    """The results whose ids the query `ids` gives, oldest first."""
    rows = await database.execute(
        f"""
        SELECT id, game_id, game, guild_id, channel_id, finished_at, finished_early, params,
               options, pace, user_id, name, won, total_points, departure, joined_in, stats
        FROM results JOIN result_players ON result_id = id
        WHERE id IN ({ids}) ORDER BY id, seat
        """,  # noqa: S608 - `ids` is a literal of this module
        values,
    )
    found = {}
    for head, seats in groupby(rows, key=lambda row: row[:10]):
        number, game_id, game, guild_id, channel_id, at, early, params, options, pace = head
        players = tuple(
            PlayerResult(user_id, name, bool(won), points, departure, joined, json.loads(stats))
            for *_head, user_id, name, won, points, departure, joined, stats in seats
        )
        found[number] = Result(
            game_id=game_id,
            game=game,
            guild_id=guild_id,
            channel_id=channel_id,
            finished_at=at,
            finished_early=bool(early),
            params=json.loads(params),
            options=options,
            pace=pace,
            players=players,
        )
    return found


async def find(database: Database, game_id: str) -> Result | None:
    found = await _select(database, "SELECT id FROM results WHERE game_id = ?", game_id)
    return next(iter(found.values()), None)


async def every(database: Database) -> AsyncIterator[Result]:
    """All results, oldest first."""
    last = 0
    next_ids = "SELECT id FROM results WHERE id > ? ORDER BY id LIMIT ?"
    while batch := await _select(database, next_ids, last, _BATCH):
        last = max(batch)
        for result in batch.values():
            yield result


async def leaderboard(database: Database, guild_id: int, game: str, limit: int) -> list[Leader]:
    """A server's people by wins, then by fewest games, under the names that they last used."""
    rows = await database.execute(
        """
        SELECT name, sum(won) AS wins, count(*) AS games, max(id)
        FROM results JOIN result_players ON result_id = id
        WHERE guild_id = ? AND game = ? AND user_id IS NOT NULL
        GROUP BY user_id ORDER BY wins DESC, games, user_id LIMIT ?
        """,
        (guild_id, game, limit),
    )
    return [Leader(*row[:3]) for row in rows]
