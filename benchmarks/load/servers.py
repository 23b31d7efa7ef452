"""A thousand servers, under Discord's limits."""

import time
from contextlib import AsyncExitStack

from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.racko import RackoTable, warmed
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from tests.support.fake_discord.model import snowflake

CATCH_UP_SECONDS = 60
"""Less than a turn's deadline, after which the bot would play on by itself."""


async def run(
    servers: int = 1000, games: int = 1000, seconds: float = 60, turn: float = 8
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

    notes = [
        # Players wait for their views, so a slow bot lightens its own load.
        f"turns a second: {tally.turns / tally.seconds:.1f} of the {games / turn:.1f} intended",
        f"counted requests a second: {tally.requests['counted'] / tally.seconds:.1f}",
        f"global 429s: {counts['over the global limit']}",
        "429s for a channel's limit: {}".format(counts["over a channel's limit"]),
        f"{unshown} turns still to be shown {catch_up:.1f} s after play stopped",
    ]
    return Report({f"{games} games on {servers} servers": tally}, notes)
