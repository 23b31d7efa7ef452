"""A thousand servers, under Discord's limits."""

import time
from contextlib import AsyncExitStack

from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.racko import BOARDS, NEXT_VIEW, RackoTable, warmed
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tally import percentile
from tests.support.fake_discord.model import snowflake

GAMES = 1000
NEXT_VIEW_SECONDS = 2
CARRIED = 0.95
CATCH_UP_SECONDS = 60
"""Less than a turn's deadline, after which the bot would play on by itself."""


async def run(
    servers: int = 1000, games: int = GAMES, seconds: float = 60, turn: float = 8
) -> Report:
    """Live Rack-O games with a turn every `turn` seconds, and every limit on."""
    async with Stage.set() as stage:
        guilds = [snowflake() for _ in range(servers)]
        for guild_id in guilds[games:]:
            stage.fake.channels.add_channel(guild_id)
        tables = [RackoTable(stage, {}, guilds[n % servers]) for n in range(games)]
        await seed(stage, tables)
        async with stage.bot("warming"), AsyncExitStack() as stack:
            await stage.until(lambda: all(table.is_dealt for table in tables), "the views")
            crowd = await stack.enter_async_context(Crowd.of(stage, tables))
            crowd.pace = Steady(turn / 2)
            await stage.until(lambda: warmed(tables), "everyone's first turn")
            stage.end_warming()
            await stage.measure(turn / 4, after=0)  # The rate limiter has then timed every slot.
            stage.fake.limits.enforced = True
            tally = await stage.measure(seconds, after=turn)

            crowd.stop()
            stopped = time.monotonic()
            await stage.until(
                lambda: (
                    not any(any(table.unshown.values()) for table in tables)
                    or time.monotonic() > stopped + CATCH_UP_SECONDS
                ),
                "the messages to catch up",
            )
            catch_up, unshown = time.monotonic() - stopped, sum(t.give_up() for t in tables)
        counts = stage.fake.limits.counts

    report = Report({f"{games} games on {servers} servers": tally})
    report.notes += [
        f"counted requests a second: {tally.requests['counted'] / tally.seconds:.1f}",
        "429s for a channel's limit: {}".format(counts["over a channel's limit"]),
    ]
    played, intended = tally.turns / tally.seconds, games / turn
    report.judge(  # Players wait for their views, so a slow bot lightens its own load.
        f"{played:.1f} turns a second",
        f"at least {CARRIED:.0%} of {intended:.1f}",
        met=played >= CARRIED * intended,
    )
    failed, refused = tally.clicks - len(tally.answers), counts["over the global limit"]
    boards, views = (percentile(tally.lags.get(name, ()), 99) for name in (BOARDS, NEXT_VIEW))
    report.judge(f"{failed} clicks unanswered or refused", "none", met=tally.faultless)
    report.judge(f"{refused} global 429s", "none", met=not refused)
    report.judge(
        f"at p99, the next player's view {views:.2f} s behind and boards {boards:.2f} s",
        f"the view within {NEXT_VIEW_SECONDS} s",
        met=views <= NEXT_VIEW_SECONDS,
    )
    report.judge(
        f"{unshown} turns still to be shown {catch_up:.1f} s after play stopped",
        "none",
        met=not unshown,
    )
    return report
