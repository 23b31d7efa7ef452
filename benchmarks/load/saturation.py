"""Clicks a second with limits off, when nobody stops to think."""

from benchmarks.load.mixed import DURABLE, RACKBOT, compare
from benchmarks.load.report import Report


async def run(games: int = 40, seconds: float = 20, warm_up: float = 4) -> Report:
    """Clicks a second with limits off, beside the two baselines."""
    report = Report(await compare(games, seconds, warm_up))
    ours, theirs = report.tallies[RACKBOT].rate, report.tallies[DURABLE].rate
    report.judge(
        f"{ours:.0f} clicks a second, {ours / theirs:.2f} of the durable baseline's {theirs:.0f}",
        "at least as many",
        met=ours >= theirs,
    )
    return report
