"""The `rackbot export` command, which prints the results of finished games as JSON."""

import asyncio
import json
from pathlib import Path
from typing import Any

import typer

from bot.cli.support import load_settings
from bot.store import results
from bot.store.database import Database


def export() -> None:
    """Print each finished game as one line of JSON, oldest first."""
    asyncio.run(_print_results(load_settings().database_path))


async def _print_results(path: Path) -> None:
    async with await Database.open_to_read(path) as database:
        await database.upgrade_in_memory()
        async for result in results.every(database):
            typer.echo(json.dumps(_exported(result)))


def _id(snowflake: int | None) -> str | None:
    """Return a Discord id as a string, because many JSON parsers would round so large a number."""
    return None if snowflake is None else str(snowflake)


def _exported(result: results.Result) -> dict[str, Any]:
    return {
        "game": result.game,
        "guild_id": _id(result.guild_id),
        "channel_id": _id(result.channel_id),
        "finished_at": result.finished_at,
        "finished_early": result.finished_early,
        "params": result.params,
        "players": [
            {
                "user_id": _id(player.public_id),
                "won": player.won,
                "total_points": player.total_points,
                "departure": player.departure,
                **player.stats,
            }
            for player in result.players
        ],
    }
