"""Both games at once, beside the two baselines."""

from benchmarks.load.clickers import measure_baseline
from benchmarks.load.crowd import Arrivals, Crowd
from benchmarks.load.rackare import RackareTable
from benchmarks.load.racko import RackoTable
from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from benchmarks.load.tally import Tally

PLAIN, DURABLE, RACKBOT = "plain baseline", "durable baseline", "Rackbot"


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


async def compare(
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
        tables = mixed_tables(stage, games)
        arrivals = [Arrivals(rate)] if rate else []
        async with stage.bot("unlimited"), Crowd.of(stage, [*tables, *arrivals]) as crowd:
            await stage.until(lambda: all(table.is_dealt for table in tables), "the deals")
            if arrivals:
                [crowd.pace] = arrivals
            tally = await stage.measure(seconds, after=warm_up)
            crowd.stop()
            await stage.quiet(0.3)  # The boards that are furthest behind count too.
            return tally
