"""How long a click waits for its answer."""

from benchmarks.load.mixed import DURABLE, RACKBOT, compare
from benchmarks.load.report import Report
from benchmarks.load.tally import percentile


async def run(games: int = 60, seconds: float = 40, warm_up: float = 5, rate: float = 50) -> Report:
    """From click to answer at a fixed rate of clicks, beside the two baselines."""
    report = Report(await compare(games, seconds, warm_up, rate))
    ours, theirs = (percentile(report.tallies[name].answers, 99) for name in (RACKBOT, DURABLE))
    report.judge(
        f"p99 {1000 * ours:.1f} ms, {ours / theirs:.1f} times the durable baseline's",
        "at most 1.5 times, with every click answered",
        met=ours <= 1.5 * theirs and report.tallies[RACKBOT].faultless,
    )
    return report
