"""`python -m benchmarks.scores`: each `/scores` view with 10,000 stored games, and with 100,000."""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import typer

from bot.days import Calendar
from bot.decks.library import DeckLibrary
from bot.scores import highlights, seasons
from bot.scores.totals import CareerTotals
from bot.store import results
from bot.store.database import Database
from bot.store.results import PlayerResult, Result
from cogs.registry import GAMES
from cogs.scores import lists
from cogs.scores.leaderboard import ALL_TIME, LAST_MONTH, THIS_MONTH, leaderboard
from cogs.scores.player import player_record
from cogs.scores.viewer import Viewer

GUILD, PLAYERS = 1, 200
NOW, SECONDS_PLAYED = 1_774_000_000, 3 * 365 * 24 * 3600
View = Callable[[], Awaitable[object]]


def _result(number: int, moment: float, lot: random.Random) -> Result:
    players = tuple(
        PlayerResult(user, f"Player {user}", not seat, 5 - seat, None, {"rounds_won": 5 - seat})
        for seat, user in enumerate(lot.sample(range(1, PLAYERS + 1), 4))
    )
    flags = dict.fromkeys(("pro", "haiku", "won_by_haiku"), False)
    return Result(
        *(f"{number:016x}", "rackare", GUILD, 1, results.as_finished_at(moment), False),
        params={"points_target": 5, "mode": "king", **flags},
        options="{}",
        pace="live",
        players=players,
        rated=True,
        length=14,
    )


async def _fill(database: Database, games: int) -> None:
    """Three years on one server. Each game has three sentences, one of them from an adult deck."""
    lot = random.Random(games)
    async with database.transaction() as store:
        for number in range(games):
            moment = NOW - SECONDS_PLAYED * (1 - number / games)
            await results.insert(store, _result(number, moment, lot))
        won = (
            highlights.Highlight(GUILD, 0, "", 1, "Player 1", not n % 3, "Oh, ___.", ("soup",))
            for n in range(3 * games)
        )
        await highlights.keep(store, won)
        await store.execute("INSERT INTO stale_careers VALUES (?)", (GUILD,))
    began = time.perf_counter()
    await CareerTotals(database).rebuild_stale()
    typer.echo(f"Rating {games:,} games afresh took {time.perf_counter() - began:.1f} s.")


def _views(database: Database) -> dict[str, View]:
    library = DeckLibrary(database)
    uis = {ui.game.name: ui for ui in (make(library) for make in GAMES)}
    viewer = Viewer(database, uis, GUILD, 1, user_id=7, adult=False, calendar=Calendar(), now=NOW)
    return {
        "leaderboard, month": lambda: leaderboard(viewer, "rackare", THIS_MONTH),
        "leaderboard, last month": lambda: leaderboard(viewer, "rackare", LAST_MONTH),
        "leaderboard, all time": lambda: leaderboard(viewer, "rackare", ALL_TIME),
        "player": lambda: player_record(viewer, 8, "Player 8"),
        "the month, in the standings": lambda: seasons.leaders(
            database, GUILD, "rackare", viewer.month
        ),
        "history": lambda: lists.history(viewer),
        "history, oldest page": lambda: lists.history(viewer, 6),
        "best": lambda: lists.best(viewer),
        "best, at random": lambda: lists.at_random(viewer),
    }


async def _run(folder: Path, games: int, repeats: int) -> None:
    databases = [await Database.open(folder / name) for name in ("small", "large")]
    for database, count in zip(databases, (games, 10 * games), strict=True):
        await _fill(database, count)
    views = [_views(database) for database in databases]
    for name in views[0]:
        times: list[list[float]] = [[], []]
        for turn in range(2 * repeats):
            began = time.perf_counter()
            await views[turn % 2][name]()
            times[turn % 2].append(1000 * (time.perf_counter() - began))
        small, large = map(statistics.median, times)
        typer.echo(f"| {name} | {small:.2f} | {large:.2f} | {large / small:.2f} |")
    for database in databases:
        await database.close()


def main(games: int = 10_000, repeats: int = 200) -> None:
    """Print each view's median in ms with so many games, with ten times as many, and the ratio."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder), games, repeats))


if __name__ == "__main__":
    typer.run(main)
