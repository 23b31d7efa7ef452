"""The daily prompt: a tap's cost as a channel grows, and many midnights beside live games."""

import asyncio
import time

from benchmarks.daily_count import add_two_days
from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.racko import RackoTable
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tally import Tally
from benchmarks.load.visitors import daily_channels
from bot.days import Calendar
from tests.support.fake_discord.model import snowflake
from tests.support.fake_discord.process import DATABASE


async def taps(few: int = 10, many: int = 1000, channels: int = 100) -> Report:
    """One visit to each of some channels with `few` answers a day, and of some with `many`."""
    async with Stage.set() as stage:
        by_size = {size: await daily_channels(stage, channels, size) for size in (few, many)}
        tallies: dict[str, Tally] = {}
        async with stage.bot("paced"):
            await stage.quiet(1)
            await by_size[few][0].visit(Crowd())  # The first loads the language and the deck.
            for size, group in by_size.items():
                with stage.measuring() as tallies[f"{size} answers a day"]:
                    for channel in group:
                        await channel.visit(Crowd())
    return Report(tallies)


async def midnight(channels: int = 1000, games: int = 60, seconds: float = 60) -> Report:
    """Live Rack-O games with every limit on, before and while so many channels' days turn."""
    async with Stage.set() as stage:
        daily = [stage.fake.channels.add_channel(snowflake()) for _ in range(channels)]
        tables = [RackoTable(stage, {}) for _ in range(games)]
        await seed(stage, tables)
        yesterday = Calendar().day_at(time.time()) - 1
        start_up = games / 2 + channels / 25 + 10
        due_at = time.time() + start_up + seconds
        await add_two_days(stage.folder / DATABASE, dict.fromkeys(daily, due_at), yesterday, 30)
        async with stage.bot("paced"):
            await stage.until(lambda: all(table.is_dealt for table in tables), "the views")
            async with Crowd.of(stage, tables) as crowd:
                crowd.pace, stage.fake.limits.enforced = Steady(2), True
                before = await stage.measure(seconds, after=due_at - seconds - time.time())
                with stage.measuring() as during:
                    await asyncio.sleep(1)
                    await stage.until(lambda: all(each.messages for each in daily), "the posts")
                crowd.stop()
        refused = stage.fake.limits.counts["over the global limit"]
    report = Report({"Before midnight": before, "Until the last post": during})
    posts = sum(len(channel.messages) for channel in daily)
    report.notes += [f"{posts} posts in {channels} channels", f"{refused} global 429s"]
    return report
