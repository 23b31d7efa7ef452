"""The fake, a bot's process, and the meters on both."""

import asyncio
import gc
import signal
import tempfile
import time
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import psutil
import typer
from discord import InteractionResponseType as Answer

from benchmarks.load.tally import Tally
from benchmarks.players.party import DAILY_TITLE
from tests.support.fake_discord.interactions import ANSWER_SECONDS, Interaction
from tests.support.fake_discord.process import rackbot
from tests.support.fake_discord.server import TOKEN, FakeDiscord

PATIENCE_SECONDS = 600
POLL_SECONDS = 0.05


class Stage:
    _process: Process

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.fake = FakeDiscord()
        self.fake.limits.enforced = False
        self.tally = Tally()
        self._in_flight = 0

    @classmethod
    @asynccontextmanager
    async def set(cls) -> AsyncIterator["Stage"]:
        with tempfile.TemporaryDirectory() as folder:
            stage = cls(Path(folder))
            async with stage.fake.serving():
                yield stage

    @asynccontextmanager
    async def bot(self, mode: str, module: str = "benchmarks.load.launch") -> AsyncIterator[None]:
        """The block begins once the bot has connected. An error in its log is passed on."""
        url, settings = self.fake.url, {"DISCORD_TOKEN": TOKEN}
        with (self.folder / "log").open("wb") as log:
            running = rackbot(url, self.folder, mode, settings=settings, log=log, module=module)
            async with running as self._process:
                typer.echo(f"The bot ({mode}) has pid {self._process.pid}", err=True)
                await self.until(self.fake.gateway.connected.is_set, "the bot to connect")
                yield
                self._require_alive()
                if errors := self._log().count(" ERROR "):
                    typer.echo(f"The bot logged {errors} errors:\n{self._log()[-2000:]}")
        self.fake.gateway.drop(resumable=False)

    def end_warming(self) -> None:
        """Give a warming bot its own brakes back."""
        self._process.send_signal(signal.SIGUSR1)

    def rss(self) -> int:
        return psutil.Process(self._process.pid).memory_info().rss

    def children_rss(self) -> int:
        """The memory of the bot's child processes.

        One that has yet to start its own program is left out, as it shows the bot's memory.
        """
        bot, total = psutil.Process(self._process.pid), 0
        for child in bot.children():
            with suppress(psutil.NoSuchProcess):
                if child.cmdline() != bot.cmdline():
                    total += child.memory_info().rss
        return total

    async def task_count(self) -> int:
        assert self._process.stdout is not None
        self._process.send_signal(signal.SIGUSR2)
        return int(await self._process.stdout.readline())

    async def until(self, done: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            self._require_alive()
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited in vain for {what}:\n{self._log()[-2000:]}")
            await asyncio.sleep(POLL_SECONDS)

    async def quiet(self, seconds: float) -> None:
        """Wait until the bot has made no request for so long."""
        counts, before = self.fake.limits.counts, -1
        while before != (before := counts.total()):  # noqa: ASYNC110 - it is a sampling
            await asyncio.sleep(seconds)

    @contextmanager
    def measuring(self) -> Iterator[Tally]:
        """A click or a turn belongs to the tally in whose time it was made."""
        tally = self.tally = Tally()
        requests, began = self.fake.limits.counts.copy(), time.monotonic()
        bot_cpu, harness_cpu = self._bot_cpu(), time.process_time()
        yield tally
        tally.seconds = time.monotonic() - began
        tally.requests = self.fake.limits.counts - requests
        tally.bot_cpu = self._bot_cpu() - bot_cpu
        tally.harness_cpu = time.process_time() - harness_cpu
        self.tally = Tally()

    async def measure(self, seconds: float, *, after: float) -> Tally:
        await asyncio.sleep(after)
        gc.disable()  # A search of the fake's objects takes some 50 ms, and the bot gets the blame.
        try:
            with self.measuring() as tally:
                await asyncio.sleep(seconds)
        finally:
            gc.enable()
        return tally

    async def answers(self) -> None:
        """Wait for the fate of every click that has been made. Nobody may be making more."""
        await self.until(lambda: not self._in_flight, "the last answers")

    async def answer(self, interaction: Interaction) -> bool:
        """Wait for the answer and count it. Returns whether the bot did as it was asked."""
        tally = self.tally
        self._in_flight += 1
        await asyncio.wait([interaction.answer], timeout=ANSWER_SECONDS)
        self._in_flight -= 1
        if not interaction.answer.done():
            tally.unanswered += 1
            return False
        message = interaction.message
        is_new = interaction.answer.result() is Answer.channel_message
        if is_new and message and message.viewer and DAILY_TITLE not in message.text:
            tally.refusals[message.text[:60]] += 1
            return False
        tally.answers.append(interaction.answered - interaction.created)
        return True

    def _bot_cpu(self) -> float:
        times = psutil.Process(self._process.pid).cpu_times()
        return times.user + times.system

    def _require_alive(self) -> None:
        if self._process.returncode is not None:
            raise RuntimeError(f"The bot stopped by itself:\n{self._log()[-2000:]}")

    def _log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")
