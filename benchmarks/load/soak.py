"""A long run of short games, to see whether anything piles up."""

from statistics import median

from benchmarks.load.crowd import Crowd
from benchmarks.load.mixed import mixed_tables
from benchmarks.load.report import Report
from benchmarks.load.stage import Stage

QUARTER = 5
"""Samples."""


async def run(moves: int = 50_000, games: int = 24, points: int = 3) -> Report:
    """Memory and tasks over so many moves, in games of one hand or to so many points."""
    megabytes: list[float] = []
    tasks: list[int] = []
    async with Stage.set() as stage:
        tables = mixed_tables(stage, games, hands=1, points=points)
        async with stage.bot("unlimited"), Crowd.of(stage, tables):
            with stage.measuring() as tally:

                def sample_is_due() -> bool:
                    return len(tally.answers) >= moves * (len(tasks) + 1) / (4 * QUARTER)

                for _ in range(4 * QUARTER):
                    await stage.until(sample_is_due, "more moves")
                    megabytes.append(stage.rss() / 1e6)
                    tasks.append(await stage.task_count())

    report = Report({"soak": tally})
    report.notes += [
        f"games ended: {sum(table.games_ended for table in tables)}",
        "MB: " + " ".join(f"{size:.1f}" for size in megabytes),
        "tasks: " + " ".join(map(str, tasks)),
    ]
    growth = median(megabytes[-QUARTER:]) / median(megabytes[2 * QUARTER : -QUARTER]) - 1
    late, early = median(tasks[-QUARTER:]), max(tasks[: 2 * QUARTER])
    report.notes += [
        f"memory grew {growth:.1%} from the third quarter to the last",
        f"tasks: a median of {late:.0f} in the last quarter, and at most {early} in the first half",
    ]
    return report
