"""Many games at once against the real bot, and the checks on them."""

import asyncio
import json
import random
import sqlite3
import sys
import tempfile
import time
from asyncio.subprocess import Process
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from benchmarks import checks
from benchmarks.daily_count import add_two_days
from benchmarks.players.daily import DailyPlayers
from benchmarks.players.night import NightParty
from benchmarks.players.party import STANDINGS, Party
from benchmarks.players.rackare import RackareParty
from benchmarks.players.racko import RackoParty
from bot.days import Calendar
from tests.support.fake_discord.model import Channel, Json, Thread, User, snowflake
from tests.support.fake_discord.process import DATABASE, rackbot
from tests.support.fake_discord.server import TOKEN, FakeDiscord

PAUSE_SECONDS = 0.2
START_SECONDS = 120
FINISH_SECONDS = 480
"""A game that has not ended so long after the last kill, or from its start, is stuck."""
SETTLE_SECONDS = 180
"""How long the last messages may take, once the games have ended."""
CHECK_SECONDS = 570
"""The most that finishing and settling may take together."""
MIDNIGHT_EVERY = 10
"""The seconds from one channel's midnight at the daily prompt to the next channel's."""
NIGHT_EVERY = 12
"""One game in so many is a game night's. That is always in a text channel."""
CLOSED_DMS_EVERY = 5
"""At every fifth table, one player takes no DMs and so plays in the channel."""
_UNSETTLED = """
    SELECT id FROM games LEFT JOIN sent_messages ON game_id = id
    WHERE record ->> 'revision' IS NOT snapshot ->> 'revision'
"""
"""Finds the games whose messages the bot does not yet hold to be right."""


@dataclass(frozen=True)
class Report:
    figures: dict[str, object]
    problems: dict[str, list[str]]

    def print_and_exit(self) -> None:
        for name, figure in self.figures.items():
            typer.echo(f"{name}: {figure}")
        for name, found in self.problems.items():
            typer.echo("\n  ".join([f"{name}: {len(found)}", *found]))
        sys.exit(any(self.problems.values()))


class Trial:
    def __init__(self, folder: Path, seed: int, length: int, *, threads: bool) -> None:
        """`length` is the hands of a Rack-O match, and the points that win at Rackare."""
        self.fake = FakeDiscord(seed)
        self.chance = random.Random(seed)
        self.parties: list[Party] = []
        self.daily: list[DailyPlayers] = []
        self.replacing = False
        """Whether a game that ends is followed by another."""
        self._folder = folder
        self._length = length
        self._threads = threads
        self._tables: list[asyncio.Task[None]] = []
        self._began = time.monotonic()

    @classmethod
    @asynccontextmanager
    async def of(
        cls, games: int, seed: int, length: int, midnights: int, *, threads: bool = False
    ) -> AsyncIterator["Trial"]:
        """So many servers, each with players who are waiting for the bot.

        The day turns in `midnights` more channels, which have the daily prompt, one after another.
        With `threads`, a third of the games are in public threads and a third in private ones.
        """
        with tempfile.TemporaryDirectory() as folder:
            trial = cls(Path(folder), seed, length, threads=threads)
            await trial._add_daily(midnights)
            async with trial.fake.serving(), asyncio.TaskGroup() as group:
                hosts = [trial._host(snowflake()) for _ in range(games)]
                visitors = [each.play(PAUSE_SECONDS) for each in trial.daily]
                trial._tables = list(map(group.create_task, (*hosts, *visitors)))
                yield trial
                for table in trial._tables:
                    table.cancel()

    async def _add_daily(self, count: int) -> None:
        now = time.time()
        self.daily = [DailyPlayers(self.fake, now + n * MIDNIGHT_EVERY) for n in range(count)]
        due_at = {each.channel: each.due_at for each in self.daily}
        await add_two_days(self._folder / DATABASE, due_at, Calendar().day_at(now) - 1, 12)

    @asynccontextmanager
    async def bot(self) -> AsyncIterator[Process]:
        """The bot runs during the block, and gets SIGKILL at its end."""
        settings = {"DISCORD_TOKEN": TOKEN}
        with (self._folder / "log").open("ab") as log:
            async with rackbot(self.fake.url, self._folder, settings=settings, log=log) as process:
                yield process
                if process.returncode is not None:
                    raise RuntimeError(f"The bot stopped by itself:\n{self._log()[-2000:]}")
        self.fake.gateway.drop(resumable=False)

    async def connected(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.fake.gateway.connected.wait(), START_SECONDS)
            return
        raise RuntimeError(f"The bot did not connect:\n{self._log()[-2000:]}")

    async def finish(self) -> Report:
        """Let the games end and the last messages arrive, and check them."""
        self.replacing = False
        checks_due = asyncio.get_running_loop().time() + CHECK_SECONDS
        await asyncio.wait(self._tables, timeout=FINISH_SECONDS)
        with suppress(TimeoutError):  # Whoever has not come back is then reported as stuck.
            async with asyncio.timeout_at(checks_due):
                await asyncio.gather(*(each.come_back(PAUSE_SECONDS) for each in self.daily))
        for _ in range(SETTLE_SECONDS):
            if not self._read(_UNSETTLED) or asyncio.get_running_loop().time() > checks_due:
                break
            await asyncio.sleep(1)
        async with rackbot(self.fake.url, self._folder, "export", settings={}) as process:
            output, _errors = await asyncio.wait_for(process.communicate(), START_SECONDS)
        exported = [json.loads(line) for line in output.splitlines()]
        return Report(self._figures(), self._problems(exported))

    async def _host(self, guild_id: int) -> None:
        await self._party(guild_id).play(self.chance, PAUSE_SECONDS)
        while self.replacing:
            await self._party(guild_id).play(self.chance, PAUSE_SECONDS)

    def _channel(self, guild_id: int) -> Channel:
        """The place of the next game: a channel, a public thread and a private one, in turn."""
        channel, kind = self.fake.channels.add_channel(guild_id), len(self.parties) % 3
        if self._threads and kind:
            return self.fake.channels.add_thread(channel, private=kind == 2)
        return channel

    def _party(self, guild_id: int) -> Party:
        """Rack-O for two, Rackare with a King, Rack-O for three and Rackare by vote, in turn."""
        number, channel = len(self.parties), self._channel(guild_id)
        users = [User("Ada"), User("Bo", takes_dms=number % CLOSED_DMS_EVERY != 1), User("Cy")]
        if isinstance(channel, Thread):
            channel.members.update(user.id for user in users)
        party: Party
        if number % NIGHT_EVERY == 0:
            party = NightParty(self.fake, channel, users[:2])
        elif number % 2:
            mode = "king" if number % 4 == 1 else "democracy"
            options = {"mode": mode, "points_target": self._length}
            party = RackareParty(self.fake, channel, users, options)
        else:
            users = users if number % 4 else users[:2]
            party = RackoParty(self.fake, channel, users, {"hands_played": self._length})
        self.parties.append(party)
        return party

    def _log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")

    def _read(self, sql: str) -> list[Any]:
        uri = f"{(self._folder / DATABASE).as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return database.execute(sql).fetchall()

    def _figures(self) -> dict[str, object]:
        parties = self.parties
        messages = [(party, each) for party in parties for each in party.channel.messages.values()]
        return {
            "seconds": round(time.monotonic() - self._began),
            "games": dict(Counter(party.kind for party in parties)),
            "places": dict(Counter(party.place for party in parties)),
            "acknowledged moves": sum(len(party.acknowledged) for party in parties),
            "written cards": sum(
                ":form:" in id_ for each in parties for _, id_ in each.acknowledged
            ),
            "laughs": sum(len(party.laughed) for party in parties),
            "daily votes": sum(len(each.votes) for each in self.daily),
            "daily answers": sum(len(each.answers) for each in self.daily),
            "daily posts": f"{sum(len(each.posts()) for each in self.daily)} of {len(self.daily)}",
            "requests": dict(self.fake.limits.counts),
            "pictures uploaded": self.fake.pictures,
            "stray ephemeral follow-ups": sum(checks.is_stray(each) for _party, each in messages),
            "expired ephemeral views": sum(checks.has_expired(*pair) for pair in messages),
        }

    def _problems(self, exported: list[Json]) -> dict[str, list[str]]:
        ended = [party for party in self.parties if party.showing(STANDINGS)]
        due_at = dict(self._read("SELECT channel_id, due_at FROM prompt_channels"))
        return {
            "moves lost": [move for party in self.parties for move in party.lost],
            "laughs lost": [problem for party in ended for problem in checks.laughs(party)],
            "daily votes or answers lost": [each for daily in self.daily for each in daily.lost],
            "daily players stuck": [
                f"{len(each.answers)} have answered" for each in self.daily if not each.is_done
            ],
            "missing or doubled daily posts": [
                problem
                for daily in self.daily
                for problem in checks.day_post(daily, due_at.get(daily.channel.id))
            ],
            "missing or damaged backups": list(checks.backup(self._folder / DATABASE)),
            "games stuck": [
                f"in a {party.place}: {[message.text for message in party.public()[-1:]]}"
                for party in self.parties
                if party not in ended
            ],
            "wrong or doubled scores": [
                problem for party in ended for problem in checks.scores(party, exported)
            ],
            "wrong or doubled boards": [
                problem for party in ended for problem in checks.channel(party)
            ],
            "wrong or doubled private views": [
                problem for party in ended for problem in checks.views(party)
            ],
            "errors in the bot's log": [
                line for line in self._log().splitlines() if " ERROR " in line
            ],
        }
