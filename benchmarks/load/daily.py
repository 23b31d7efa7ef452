"""The daily prompt: a tap's cost as a channel grows, and many midnights beside live games."""

import asyncio
import time

from benchmarks.daily_count import ALLOWED, add_round
from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.racko import RackoTable
from benchmarks.load.report import Report
from benchmarks.load.seeding import seed
from benchmarks.load.stage import Stage
from benchmarks.load.tally import Tally
from bot.daily_prompt import turning, voting
from bot.days import Calendar
from bot.store.database import Database
from cogs.daily_prompt.buttons import button_id
from tests.support.fake_discord.interactions import Interaction
from tests.support.fake_discord.model import Channel, User, snowflake
from tests.support.fake_discord.process import DATABASE

WANTED = tuple(map(button_id, ("vote", "play", "pick")))


async def _seed(stage: Stage, sizes: dict[Channel, int], last_day: int, due_in: float) -> float:
    """Give each channel a round that has had some votes, and one of `last_day` with its answers.

    Returns when the bot will look at them all, which is `due_in` seconds from now.
    """
    async with (
        await Database.open(stage.folder / DATABASE) as database,
        database.transaction() as store,
    ):
        for channel, size in sizes.items():
            assert channel.guild_id is not None
            round_ = await add_round(store, channel.guild_id, channel.id, last_day - 1, size)
            await turning.turn(store, channel.id, last_day, ALLOWED)
            for person in range(1, 4):
                if ballot := await voting.next_ballot(store, round_, person, ALLOWED):
                    await voting.vote(store, round_, person, ballot.keys[0], ALLOWED)
            await add_round(store, channel.guild_id, channel.id, last_day, size)
        due_at = time.time() + due_in
        await store.execute("UPDATE prompt_channels SET due_at = ?", (due_at,))
    return due_at


async def _visit(stage: Stage, channel: Channel) -> None:
    """A newcomer's command, their votes, a card and **Play**. Each is counted in the tally."""
    interactions, user = stage.fake.interactions, User("Ada")
    asked: Interaction | None = interactions.command(user, channel, "rackare daily", {})
    while asked:
        await asked.answer
        stage.tally.answers.append(asked.answered - asked.created)
        message = asked.message
        assert message is not None
        ids = [button["custom_id"] for button in message.buttons if not button["disabled"]]
        custom_id = next((each for kind in WANTED for each in ids if each.startswith(kind)), None)
        asked = interactions.click(user, message, custom_id) if custom_id else None


async def taps(few: int = 10, many: int = 1000, channels: int = 100) -> Report:
    """One visit to each of some channels with `few` answers a day, and of some with `many`."""
    async with Stage.set() as stage:
        by_size = {
            size: [stage.fake.channels.add_channel(snowflake()) for _ in range(channels)]
            for size in (few, many)
        }
        sizes = {channel: size for size, group in by_size.items() for channel in group}
        await _seed(stage, sizes, Calendar().day_at(time.time()), due_in=3600)
        tallies: dict[str, Tally] = {}
        async with stage.bot("paced"):
            await stage.quiet(1)
            await _visit(stage, by_size[few][0])  # The first loads the language and the deck.
            for size, group in by_size.items():
                with stage.measuring() as tallies[f"{size} answers a day"]:
                    for channel in group:
                        await _visit(stage, channel)
    return Report(tallies)


async def midnight(channels: int = 1000, games: int = 60, seconds: float = 60) -> Report:
    """Live Rack-O games with every limit on, before and while so many channels' days turn."""
    async with Stage.set() as stage:
        daily = [stage.fake.channels.add_channel(snowflake()) for _ in range(channels)]
        tables = [RackoTable(stage, {}) for _ in range(games)]
        await seed(stage, tables)
        yesterday = Calendar().day_at(time.time()) - 1
        start_up = games / 2 + 10
        due_at = await _seed(stage, dict.fromkeys(daily, 30), yesterday, start_up + seconds)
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
