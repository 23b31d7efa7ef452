"""Both games and the daily prompt at once, beside the two baselines."""

from benchmarks.load.clickers import measure_baseline
from benchmarks.load.crowd import Arrivals, Crowd
from benchmarks.load.rackare import RackareTable
from benchmarks.load.racko import RackoTable
from benchmarks.load.report import Report
from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from benchmarks.load.tally import Tally, percentile
from benchmarks.load.visitors import daily_channels

PLAIN, DURABLE, RACKBOT = "plain baseline", "durable baseline", "Rackbot"
DAILY_EVERY = 5
"""One channel in so many has the daily prompt, and the others have a game each."""


async def saturation(games: int = 40, seconds: float = 20, warm_up: float = 4) -> Report:
    """Clicks a second with limits off, beside the two baselines."""
    tallies = await _compare(games, seconds, warm_up)
    ratio = tallies[RACKBOT].rate / tallies[DURABLE].rate
    return Report(tallies, [f"clicks a second: {ratio:.2f} times the durable baseline's"])


async def latency(
    games: int = 60, seconds: float = 40, warm_up: float = 5, rate: float = 50
) -> Report:
    """From click to answer at a fixed rate of clicks, beside the two baselines."""
    tallies = await _compare(games, seconds, warm_up, rate)
    ours, theirs = (percentile(tallies[name].answers, 99) for name in (RACKBOT, DURABLE))
    return Report(tallies, [f"p99: {ours / theirs:.1f} times the durable baseline's"])


def mixed_tables(stage: Stage, count: int, hands: int = 100, points: int = 50) -> list[Table]:
    """Rack-O, Rackare with a King, Rack-O and Rackare by vote, in turn."""
    return [
        RackareTable(
            stage, {"mode": "king" if n % 4 == 1 else "democracy", "points_target": points}
        )
        if n % 2
        else RackoTable(stage, {"hands_played": hands})
        for n in range(count)
    ]


async def _compare(
    games: int, seconds: float, warm_up: float, rate: float | None = None
) -> dict[str, Tally]:
    """With limits off, at `rate` clicks a second or else as fast as each bot will go."""
    return {
        PLAIN: await measure_baseline("plain", games, seconds, warm_up, rate),
        DURABLE: await measure_baseline("durable", games, seconds, warm_up, rate),
        RACKBOT: await _measure_rackbot(games, seconds, warm_up, rate),
    }


async def _measure_rackbot(games: int, seconds: float, warm_up: float, rate: float | None) -> Tally:
    async with Stage.set() as stage:
        daily = await daily_channels(stage, games // DAILY_EVERY)
        tables = mixed_tables(stage, games - len(daily))
        arrivals = [Arrivals(rate)] if rate else []
        async with stage.bot("unlimited"), Crowd.of(stage, [*tables, *daily, *arrivals]) as crowd:
            await stage.until(lambda: all(table.is_dealt for table in tables), "the deals")
            if arrivals:
                [crowd.pace] = arrivals
            tally = await stage.measure(seconds, after=warm_up)
            crowd.stop()
            await stage.quiet(0.3)  # The boards that are furthest behind count too.
            return tally
