"""Storing and querying the results of finished games."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from typing import Any, Literal

from bot.store.database import Executor

_BATCH = 200
NEWEST = 2**62
"""A number above every result's row id. Pass it to `before` to start from the newest result."""
NO_GUILD = 0
"""The placeholder server id for records that belong to no server, such as scores from DM games."""


def as_finished_at(moment: float) -> str:
    """Format a Unix time like `Result.finished_at`, such as "2026-03-01T19:30:00Z"."""
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass(frozen=True, slots=True)
class PlayerResult:
    user_id: int | None
    """The Discord id. It is None for a computer, and negative for someone who used `forget-me`."""
    name: str
    won: bool
    total_points: int
    departure: Literal["left", "kicked"] | None
    stats: dict[str, int]
    rated: bool = True
    """True if the player played enough of the game, and was not kicked, so it can affect their
    rating.
    """
    forfeited: bool = False
    """True if the player is ranked last regardless of their points."""
    ratings: tuple[int, int] | None = None
    """The player's rating (before, after) the game.

    It is set as the game ends, and is not stored.
    """

    @property
    def public_id(self) -> int | None:
        """The Discord id, or None for a computer or someone who used `forget-me`."""
        return self.user_id if self.user_id and self.user_id > 0 else None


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
    rated: bool = False
    """True if the game may change the players' ratings.

    False if, for example, hints were on, the game was too short, or it was finished early by
    choice.
    """
    length: int = 0
    """The number of hands or rounds that were played."""
    kind: str = "server"
    """How the game was hosted: its table's `kind.name`, such as "server" or "dm"."""

    @property
    def moment(self) -> float:
        """When the game finished, as a Unix time."""
        return datetime.fromisoformat(self.finished_at).timestamp()


async def insert(store: Executor, result: Result) -> None:
    [(number,)] = await store.execute(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (
            *(result.game_id, result.game, result.guild_id, result.channel_id),
            *(result.finished_at, result.finished_early, json.dumps(result.params)),
            *(result.options, result.pace, result.rated, result.length, result.kind),
        ),
    )
    await store.execute_many(
        "INSERT INTO result_players VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(number, seat, player.user_id, player.name, player.won),
                *(player.total_points, player.departure, player.rated),
                *(json.dumps(player.stats), player.forfeited),
            )
            for seat, player in enumerate(result.players)
        ],
    )


async def update_stats(store: Executor, result: Result) -> None:
    await store.execute_many(
        """
        UPDATE result_players SET stats = ?
        WHERE seat = ? AND result_id = (SELECT id FROM results WHERE game_id = ?)
        """,
        [
            (json.dumps(each.stats), seat, result.game_id)
            for seat, each in enumerate(result.players)
        ],
    )


async def _select(store: Executor, which: str, *values: object) -> dict[int, Result]:
    """Return the results that match the SQL condition `which`, by row id, oldest first."""
    rows = await store.execute(
        f"""
        SELECT id, game_id, game, guild_id, channel_id, finished_at, finished_early, params,
               options, pace, results.rated, length, kind,
               user_id, name, won, total_points, departure, stats, result_players.rated, forfeited
        FROM results JOIN result_players ON result_id = id
        WHERE id IN (SELECT id FROM results WHERE {which}) ORDER BY id, seat
        """,  # noqa: S608 - `which` is a literal of this module
        values,
    )
    by_number = groupby(rows, key=lambda row: row[0])
    return {number: _result(list(seats)) for number, seats in by_number}


def _result(rows: list[Any]) -> Result:
    """Build one game's result from its joined rows, one for each player."""
    game_id, game, guild, channel, at, early, params = rows[0][1:8]
    options, pace, rated, length, kind = rows[0][8:13]
    players = tuple(_player(row[13:]) for row in rows)
    return Result(
        *(game_id, game, guild, channel, at, bool(early), json.loads(params)),
        *(options, pace, players, bool(rated), length, kind),
    )


def _player(row: Any) -> PlayerResult:
    user_id, name, won, points, departure, stats, rated, forfeited = row
    return PlayerResult(
        user_id, name, bool(won), points, departure, json.loads(stats), bool(rated), bool(forfeited)
    )


async def find(store: Executor, game_id: str) -> Result | None:
    return next(iter((await _select(store, "game_id = ?", game_id)).values()), None)


async def find_by_code(store: Executor, guild_id: int, code: str) -> list[Result]:
    """Return the results of a server's games whose ids begin with `code`.

    At most two are returned, which is enough to tell that the code is ambiguous.
    """
    which = "game_id BETWEEN ? AND ? AND +guild_id = ? LIMIT 2"
    return list((await _select(store, which, code, f"{code}~", guild_id)).values())


async def before(store: Executor, guild_id: int, number: int, count: int) -> dict[int, Result]:
    """Return the server's last `count` results before row id `number`, by id, newest first."""
    which = "guild_id = ? AND id < ? ORDER BY id DESC LIMIT ?"
    return dict(reversed((await _select(store, which, guild_id, number, count)).items()))


async def after(store: Executor, guild_id: int | None, number: int) -> dict[int, Result]:
    """Return the next batch of results with a row id above `number`, by id, oldest first.

    A `guild_id` of None means all servers, and `NO_GUILD` means games in DMs.
    """
    if guild_id is None:
        return await _select(store, "id > ? ORDER BY id LIMIT ?", number, _BATCH)
    which = "guild_id IS ? AND id > ? ORDER BY id LIMIT ?"
    return await _select(store, which, guild_id or None, number, _BATCH)


async def every(store: Executor, guild_id: int | None = None) -> AsyncIterator[Result]:
    """All results, or all of one server's, oldest first."""
    last = 0
    while batch := await after(store, guild_id, last):
        last = max(batch)
        for result in batch.values():
            yield result
