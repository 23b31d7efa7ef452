"""`python -m benchmarks.backups`: kill backups and restores, and time moves during a backup."""

import asyncio
import multiprocessing
import os
import random
import shutil
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import typer

from benchmarks.trial import Report
from bot.backups import forgotten
from bot.store import games
from bot.store.database import Database
from tests.support.fake_discord.process import DATABASE, rackbot
from tests.support.fake_discord.server import TOKEN, FakeDiscord

app = typer.Typer(add_completion=False)

ROWS_A_MEGABYTE = 1000
FORGOTTEN_ID = 10**17
SOURCE = "source.backup"
POLL_SECONDS = 0.002
MOVES_A_SECOND = 50


async def _make(path: Path, megabytes: int) -> None:
    """A database with a table of ballast, whose every tenth row says which version this is."""
    async with await Database.open(path) as database:
        await database.execute("CREATE TABLE ballast (version, filler)")
        rows = [(0 if n % 10 == 0 else None,) for n in range(megabytes * ROWS_A_MEGABYTE)]
        await database.execute_many("INSERT INTO ballast VALUES (?, randomblob(990))", rows)


def _write_and_die(path: Path, version: int) -> None:
    """Commit a new version, and leave it in the `-wal` file as a bot that is killed would."""
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0")
    connection.execute("UPDATE ballast SET version = ? WHERE version IS NOT NULL", (version,))
    os._exit(0)


def _version_of(path: Path, rows: int) -> int | None:
    """The one version that a database holds, or None unless it is whole. This reads a copy."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy")
        for ending in ("", "-wal", "-journal"):
            if Path(f"{path}{ending}").exists():
                shutil.copyfile(f"{path}{ending}", f"{copy}{ending}")
        try:
            with closing(sqlite3.connect(copy)) as connection:
                [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
                sql = "SELECT count(*), min(version), max(version) FROM ballast"
                [(count, lowest, highest)] = connection.execute(sql)
                remembered = connection.execute("SELECT 1 FROM channel_players").fetchall()
        except sqlite3.Error:
            return None
    is_whole = (verdict, count, lowest) == ("ok", rows, highest) and not remembered
    return lowest if is_whole else None


class Kills:
    """Runs the real `rackbot` in one folder. Each run begins with what the last kill left."""

    def __init__(self, folder: Path, url: str, megabytes: int) -> None:
        self.figures: Counter[str] = Counter()
        self.problems: list[str] = []
        self._folder, self._url, self._rows = folder, url, megabytes * ROWS_A_MEGABYTE
        self._database, self._backups = folder / DATABASE, folder / "backups"
        self._version = 0

    async def run(self, kind: str, kill_after: float | None) -> float:
        """Back up or restore, and kill that so long after its draft appears. Returns the time."""
        self._version += 1
        writer = multiprocessing.get_context("spawn").Process(
            target=_write_and_die, args=(self._database, self._version)
        )
        writer.start()
        await asyncio.to_thread(writer.join)
        for copy in self._backups.glob("*.backup"):
            copy.unlink()  # The bot makes today's copy only if there is none.

        arguments = ("restore", SOURCE) if kind == "restore" else ()
        pattern = ".*.draft-*" if kind == "restore" else "backups/.*-??.backup.draft-*"
        old, settings = set(self._folder.glob(pattern)), {"DISCORD_TOKEN": TOKEN}
        async with (
            rackbot(self._url, self._folder, *arguments, settings=settings),
            asyncio.timeout(120),
        ):
            while not (drafts := set(self._folder.glob(pattern)) - old):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            began = time.monotonic()
            await asyncio.sleep(kill_after or 0)
            while kill_after is None and any(draft.exists() for draft in drafts):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            took = time.monotonic() - began
        if kill_after is not None:
            self._check(kind)
        return took

    def _check(self, kind: str) -> None:
        found = _version_of(self._database, self._rows)
        copies = [_version_of(copy, self._rows) for copy in self._backups.glob("*.backup")]
        is_restored = kind == "restore" and found == 0
        if not (found == self._version or is_restored):
            self.problems.append(f"run {self._version}: the database holds version {found}")
        if set(copies) - {self._version} or (is_restored and not copies):
            self.problems.append(f"run {self._version}: the copies hold versions {copies}")
        is_done = is_restored if kind == "restore" else bool(copies)
        self.figures[f"{kind}s killed {'after' if is_done else 'before'} their last step"] += 1


async def run_kills(kills: int, megabytes: int, seed: int) -> Report:
    chance, fake = random.Random(seed), FakeDiscord()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in (DATABASE, SOURCE):
            await _make(folder / file, megabytes)
        # Each restore has somebody to forget again.
        async with await Database.open(folder / SOURCE) as source:
            await source.execute("INSERT INTO channel_players VALUES (1, ?)", (FORGOTTEN_ID,))
        async with await Database.open(folder / DATABASE) as database:
            await forgotten.note(database, FORGOTTEN_ID, time.time())
        async with fake.serving():
            trial = Kills(folder, fake.url, megabytes)
            seconds = {kind: await trial.run(kind, None) for kind in ("backup", "restore")}
            for number in range(kills):
                kind = ("backup", "restore")[number % 2]
                await trial.run(kind, chance.uniform(0, 1.2 * seconds[kind]))
    figures: dict[str, object] = {"kills": kills, **dict(sorted(trial.figures.items()))}
    return Report(figures, {"databases or copies that were not whole": trial.problems})


@app.command()
def kill(kills: int = 100, megabytes: int = 20, seed: int = 0) -> None:
    """SIGKILL the daily backup and `rackbot restore` in turn, at random instants."""
    asyncio.run(run_kills(kills, megabytes, seed)).print_and_exit()


async def _time_moves(database: Database, work: "asyncio.Future[None]") -> list[float]:
    """Store a game again and again until some work is done, and return each commit's time."""
    seconds: list[float] = []
    while not work.done():
        began = time.monotonic()
        await games.save(database, games.StoredGame("id", "racko", 1, str(began) * 200))
        seconds.append(time.monotonic() - began)
        await asyncio.sleep(1 / MOVES_A_SECOND)
    await work
    return seconds


async def run_delay(megabytes: int, backups: int) -> Report:
    times: dict[str, list[float]] = {"during a backup": [], "with none": []}
    took = []
    with tempfile.TemporaryDirectory() as folder:
        await _make(path := Path(folder, DATABASE), megabytes)
        async with await Database.open(path) as database:
            for number in range(backups):
                began = time.monotonic()
                copying = asyncio.ensure_future(database.back_up(Path(folder, str(number))))
                times["during a backup"] += await _time_moves(database, copying)
                took.append(time.monotonic() - began)
                idle = asyncio.ensure_future(asyncio.sleep(took[-1]))
                times["with none"] += await _time_moves(database, idle)
    figures: dict[str, object] = {"a backup, in seconds": f"{statistics.median(took):.2f}"}
    for when, seconds in times.items():
        marks = statistics.median(seconds), statistics.quantiles(seconds, n=100)[98], max(seconds)
        name = f"{len(seconds)} commits {when}, in ms (median, p99, longest)"
        figures[name] = ", ".join(f"{mark * 1000:.1f}" for mark in marks)
    return Report(figures, {})


@app.command()
def delay(megabytes: int = 200, backups: int = 10) -> None:
    """Time the commit of a move while a backup is made, and while none is."""
    asyncio.run(run_delay(megabytes, backups)).print_and_exit()


if __name__ == "__main__":
    app()
