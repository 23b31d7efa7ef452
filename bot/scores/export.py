"""Exporting a server's results as CSV, with one row for each player in each game."""

import csv
import io
from collections.abc import Iterable

from bot.formula_escaping import safe_cell
from bot.store import results
from bot.store.database import Executor
from bot.store.results import PlayerResult, Result

COLUMNS = (
    *("game_id", "game", "finished_at", "finished_early", "pace", "options"),
    *("user_id", "name", "won", "total_points", "departure"),
)


def _row(result: Result, player: PlayerResult) -> dict[str, object]:
    return {
        "game_id": f"#{result.game_id}",  # A spreadsheet would take "12e45" for a number.
        "game": result.game,
        "finished_at": result.finished_at,
        "finished_early": int(result.finished_early),
        "pace": result.pace,
        "options": " ".join(f"{name}:{value}" for name, value in result.params.items()),
        "user_id": player.public_id,
        "name": safe_cell(player.name),
        "won": int(player.won),
        "total_points": player.total_points,
        "departure": player.departure,
        **player.stats,
    }


async def to_csv(store: Executor, guild_id: int, statistics: Iterable[str]) -> bytes | None:
    """Return the CSV file, with an extra column per name in `statistics`. None if no results."""
    text, empty = io.StringIO(), True
    writer = csv.DictWriter(text, [*dict.fromkeys((*COLUMNS, *statistics))], extrasaction="ignore")
    writer.writeheader()
    async for result in results.every(store, guild_id):
        writer.writerows(_row(result, player) for player in result.players)
        empty = False
    return None if empty else text.getvalue().encode("utf-8-sig")
