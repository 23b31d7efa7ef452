"""`rackbot` as a real process, with a server on loopback in Discord's place."""

import asyncio
from contextlib import asynccontextmanager

from tests.support.fake_discord.process import rackbot
from tests.support.fake_discord.server import TOKEN, FakeDiscord

HUNG_SECONDS = 120


class Loopback:
    """A way to run `rackbot` against the fake Discord."""

    def __init__(self, folder):
        self.folder = folder
        self.fake = FakeDiscord()

    @asynccontextmanager
    async def running(self, *arguments, **settings):
        async with (
            rackbot(self.fake.url, self.folder, *arguments, settings=settings) as process,
            asyncio.timeout(HUNG_SECONDS),
        ):
            yield process

    async def refusal(self, *arguments, **settings):
        """Run a command that must fail plainly, and return what it said."""
        async with self.running(*arguments, **settings) as process:
            output, errors = await process.communicate()
        assert (process.returncode, output) == (1, b"")
        assert b"Traceback" not in errors
        return errors.decode()

    async def outcome(self, *arguments, **settings):
        """Run a command to its end, and return its exit code and output."""
        async with self.running(*arguments, **settings) as process:
            output, errors = await process.communicate()
        assert errors == b"", errors.decode()
        return process.returncode, output.decode()

    async def start_and_kill(self, **settings):
        gateway = self.fake.gateway
        async with self.running(**{"DISCORD_TOKEN": TOKEN, **settings}):
            await gateway.connected.wait()
            lost = gateway.link.lost
        await lost
