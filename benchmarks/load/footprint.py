"""How much memory the bot needs: to be imported, and for all that one server does in an evening."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from dataclasses import dataclass

import psutil

from benchmarks import reading
from benchmarks.load.crowd import Crowd, Steady
from benchmarks.load.rackare import RackareTable
from benchmarks.load.racko import RackoTable
from benchmarks.load.report import Report
from benchmarks.load.stage import Stage
from benchmarks.load.tables import Table
from benchmarks.load.visitors import daily_channels
from benchmarks.players.party import enabled_buttons
from bot.backups.copies import Copies
from tests.support.fake_discord.model import Channel, Upload, User
from tests.support.fake_discord.process import DATABASE

SAMPLE_SECONDS = 0.01
FORMATS = "CSV", "JSON", "YAML", "xlsx"


async def _rss_after_importing(module: str) -> float:
    program = f"import {module}; print(flush=True); input()"
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdin=PIPE, stdout=PIPE
    )
    assert child.stdout is not None
    await child.stdout.readline()
    rss = psutil.Process(child.pid).memory_info().rss
    await child.communicate(b"\n")
    return rss / 1e6


async def imports() -> Report:
    """Memory once the `rackbot` command has been imported, beside that of discord.py alone."""
    ours, bare = await _rss_after_importing("bot.cli"), await _rss_after_importing("discord")
    return Report(notes=[f"{ours:.1f} against {bare:.1f} MB, or {ours / bare:.2f} times"])


class SoloTable(RackoTable):
    """One person at Rack-O against three experts."""

    size = 1

    def __init__(self, stage: Stage, guild_id: int | None) -> None:
        super().__init__(stage, {"computers": 3, "level": "expert", "hands_played": 1}, guild_id)


@dataclass
class Peak:
    """The most memory seen so far, in bytes."""

    bot: int = 0
    child: int = 0
    together: int = 0

    async def watch(self, stage: Stage) -> None:
        while True:
            bot, child = stage.rss(), stage.children_rss()
            self.bot, self.child = max(self.bot, bot), max(self.child, child)
            self.together = max(self.together, bot + child)
            await asyncio.sleep(SAMPLE_SECONDS)

    def __str__(self) -> str:
        bot, child, together = (each / 1e6 for each in (self.bot, self.child, self.together))
        return f"{together:.0f} MB at most: the bot {bot:.0f}, and its child {child:.0f}"


async def _import(stage: Stage, channel: Channel, file: Upload) -> None:
    """Import a file as the deck "large", which replaces any that has that name."""
    interactions, admin = stage.fake.interactions, User("Ada")
    options = {"file": file, "adult": False, "name": "large"}
    before = set(channel.messages)
    interactions.command(admin, channel, "decks import", options)
    await stage.until(lambda: channel.messages.keys() - before, "the import's preview")
    preview = channel.messages[max(channel.messages)]
    buttons = enabled_buttons(preview)
    interactions.click(admin, preview, buttons.get("Save") or buttons["Replace"])
    await stage.until(lambda: "Saved **large**" in preview.text, "the import to be saved")


async def _back_up(stage: Stage) -> None:
    """Have the day's backup made again. The bot looks for it at each new connection."""
    copies = Copies(stage.folder / DATABASE)
    for copy in copies.daily():
        copy.unlink()
    stage.fake.gateway.drop(resumable=False)
    await stage.until(copies.daily, "the backup")


async def evening(cards: int = 30_000, games: int = 2) -> Report:
    """The peak of memory on one server, where play goes on while a deck is imported.

    It is imported in each format in turn, backed up and played. Each table plays so many `games`
    before the imports, and as many after them.
    """
    deck = reading.made_up(cards)
    files = [Upload(f"a.{name.lower()}", reading.FORMATS[name](deck)) for name in FORMATS]
    async with Stage.set() as stage:
        [daily] = await daily_channels(stage, 1)
        guild_id = daily.channel.guild_id
        assert guild_id is not None
        office = stage.fake.channels.add_channel(guild_id)
        rackare = RackareTable(stage, {"points_target": 1}, guild_id)
        racko = RackoTable(stage, {"hands_played": 1}, guild_id)
        tables: list[Table] = [rackare, racko, SoloTable(stage, guild_id)]
        peak, notes = Peak(), []
        (stage.folder / ".env").write_text("LOG_LEVEL=INFO\n")  # Reading one takes memory.

        async def play_on() -> None:
            goals = {table: table.games_ended + games for table in tables}
            await stage.until(lambda: all(t.games_ended >= goals[t] for t in tables), "the games")

        async with stage.bot("unlimited"), Crowd.of(stage, [*tables, daily]) as crowd:
            crowd.pace, watching = Steady(0.1), asyncio.create_task(peak.watch(stage))
            with stage.measuring() as tally:
                await play_on()
                notes.append(f"before the imports: {peak}")
                for file in files:
                    await _import(stage, office, file)
                    notes.append(f"with {file.name} imported: {peak}")
            await _back_up(stage)  # The clicks that this loses are left out of the tally.
            rackare.options["decks"] = "large"
            await play_on()
            watching.cancel()
    notes += [f"in all: {peak}", f"{stage.fake.pictures} pictures"]
    return Report({"evening": tally}, notes)
