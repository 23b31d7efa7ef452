"""Starting up with many games in progress."""

import asyncio
import itertools
import time
from collections import deque
from dataclasses import dataclass

from benchmarks.load.copying import copy_games
from benchmarks.load.rackare import RackareTable
from benchmarks.load.racko import RackoTable
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from tests.support.fake_discord.model import snowflake

GLANCES_A_SECOND = 10


@dataclass(frozen=True)
class Start:
    seconds: float
    rss: int
    peak_requests: int


async def run(
    few: int = 1000, many: int = 10_000, delivered: int = 200, seconds: float = 30
) -> Report:
    """Memory and start-up with `few` and `many` games, copied from `delivered` real ones.

    The bot writes the views of a copy anew as it takes it up. So the peak of requests is too high
    unless the real ones are more than it takes up in `seconds`.
    """
    async with Stage.set() as stage:
        guilds = itertools.cycle([snowflake() for _ in range(few)])
        kinds = itertools.islice(itertools.cycle([RackoTable, RackareTable]), delivered)
        tables: list[Table] = [kind(stage, {}, next(guilds)) for kind in kinds]
        await seed(stage, tables)
        async with stage.bot("warming"):
            await stage.until(lambda: all(table.is_dealt for table in tables), "the views")
            await stage.quiet(2)

        stage.fake.limits.enforced = True
        starts = []
        for more in (few - delivered, many - few):
            originals = itertools.islice(itertools.cycle(tables), more)
            copy_games(stage, ((t, type(t)(stage, {}, next(guilds))) for t in originals))
            starts.append(await _start(stage, seconds))

    report, (small, large) = Report(), starts
    report.notes += [
        f"{count} games: connected in {start.seconds:.1f} s, at most {start.rss / 1e6:.1f} MB "
        f"and {start.peak_requests} requests a second in the next {seconds:.0f} s"
        for count, start in ((few, small), (many, large))
    ]
    each, slower = (large.rss - small.rss) / (many - few) / 1000, large.seconds / small.seconds
    report.notes += [f"{each:.1f} KB a game", f"start-up takes {slower:.1f} times as long"]
    return report


async def _start(stage: Stage, seconds: float) -> Start:
    began = time.monotonic()
    async with stage.bot("paced"):
        connected, counts = time.monotonic(), stage.fake.limits.counts
        last_second = deque([counts.total()], maxlen=GLANCES_A_SECOND + 1)
        peak = rss = 0
        while time.monotonic() < connected + seconds:
            await asyncio.sleep(1 / GLANCES_A_SECOND)
            last_second.append(counts.total())
            peak, rss = max(peak, last_second[-1] - last_second[0]), max(rss, stage.rss())
        return Start(connected - began, rss, peak)
