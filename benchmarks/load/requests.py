"""What a turn or a round costs of Discord's 50 requests a second."""

import asyncio
import math

from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.rackare import RackareTable
from benchmarks.load.racko import RackoTable, warmed
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tally import Tally

MODES = "king", "democracy"


async def run(
    racko_games: int = 60,
    seconds: float = 60,
    rackare_games: int = 8,
    rounds: int = 2,
    gap: float = 1.5,
) -> Report:
    """Counted requests a Rack-O turn and a Rackare round, with `gap` seconds between taps."""
    report = Report()
    tally = report.tallies["Rack-O"] = await _racko(racko_games, seconds, gap)
    cost = tally.requests["counted"] / (tally.turns or math.nan)
    report.notes.append(
        f"{cost:.2f} requests a Rack-O turn, over {tally.turns} turns and {tally.hands} new hands"
    )
    # These mostly wait, so they share the time. Each has a bot and a fake of its own.
    tallies = await asyncio.gather(*(_rackare(m, rackare_games, rounds, gap) for m in MODES))
    for mode, tally in zip(MODES, tallies, strict=True):
        report.tallies[mode] = tally
        cost = tally.requests["counted"] / (rackare_games * rounds)
        report.notes.append(
            f"{cost:.1f} requests a Rackare round ({mode}), over {rackare_games * rounds} rounds"
        )
    return report


async def _racko(games: int, seconds: float, gap: float) -> Tally:
    """The games stand at random points of later hands, so hands end as often as in real play."""
    async with Stage.set() as stage:
        tables = [RackoTable(stage, {}) for _ in range(games)]
        await seed(stage, tables)
        async with stage.bot("unlimited"), Crowd.of(stage, tables) as crowd:
            crowd.pace = Steady(gap)
            await stage.until(lambda: warmed(tables), "everyone's first turn")
            return await stage.measure(seconds, after=0)


async def _rackare(mode: str, games: int, rounds: int, gap: float) -> Tally:
    """Whole rounds, from rest to rest, after a first that is played at once and not counted."""
    async with Stage.set() as stage:
        tables = [RackareTable(stage, {"mode": mode, "points_target": 50}) for _ in range(games)]

        async def play_through(last: int) -> None:
            for table in tables:
                table.play_through(last)
            await stage.until(lambda: all(t.round > last for t in tables), f"round {last} to end")
            await stage.quiet(gap)

        async with stage.bot("unlimited"), Crowd.of(stage, tables) as crowd:
            await play_through(1)
            crowd.pace = Steady(gap)
            with stage.measuring() as tally:
                await play_through(1 + rounds)
            return tally
