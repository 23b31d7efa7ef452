"""A simulated server with the bot in it, and the page that shows its one channel."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.app import Rackbot, create_bot
from bot.demo.guide import Guide
from bot.i18n import _
from bot.settings import Settings
from bot.tables.table import Person

SEATS = ("Elk", "Fox", "Owl")
POLL_SECONDS = 0.1


class DemoServer:
    def __init__(self, env: simcord.Env, bot: Rackbot) -> None:
        self._env = env
        self._bot = bot
        guild = env.create_guild("Rackbot demo")
        self._channel = guild.create_text_channel(
            "simulation", topic=_("The real Rackbot in a simulated Discord. Nothing is kept.")
        )
        # One visitor plays every seat, so no seat needs the others' agreement to stop a game.
        role = guild.create_role("Visitor", permissions=discord.Permissions(manage_messages=True))
        self._seats = [guild.add_member(env.create_user(name), roles=[role]) for name in SEATS]
        self._shown_table: str | None = None

    async def set_up(self) -> None:
        await self._env.settle()
        channel = self._bot.get_channel(self._channel.id)
        assert isinstance(channel, discord.TextChannel)
        people = [Person(seat.id, seat.name) for seat in self._seats]
        guide = Guide(self._bot.services, channel, people, self._wipe)
        await self._bot.add_cog(guide)
        await guide.deal(next(iter(guide.offers.values())))
        await self._bot.services.tasks.drain()
        await self._env.settle()
        await self._show_cards()

    def _wipe(self) -> None:
        backend = self._env.backend
        for message_id in list(backend.messages[self._channel.id]):
            backend.delete_message(self._channel.id, message_id)

    def preview(self, port: int) -> Preview:
        return self._env.preview(self._channel, viewers=self._seats, layout="channel", port=port)

    async def keep_fresh(self, preview: Preview) -> None:
        """Keep the page up to date, until cancelled.

        The page follows its own clicks. A refresh drops any click that crosses it, so there is one
        only after a deal, or when a timer has fired, which alone moves the simulated clock.
        """
        shown = self._env.now(), self._shown_table
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._cancel_deadlines()
            with suppress(simcord.SetupError):  # A click is under way, so try again.
                await self._show_cards()
                if shown != (self._env.now(), self._shown_table):
                    await preview.refresh()
                    shown = self._env.now(), self._shown_table

    def _cancel_deadlines(self) -> None:
        """Call off every timer but the one that closes a vote."""
        services = self._bot.services
        table = services.tables.in_channel(self._channel.id)
        if not (table and table.deadline and table.deadline.closes_at):
            services.timers.stop()

    async def _show_cards(self) -> None:
        """After a deal, ask for each seat's cards in the channel, as the page has no DMs."""
        table = self._bot.services.tables.in_channel(self._channel.id)
        if table is None or table.state is None or table.id == self._shown_table:
            return
        name = table.game.name
        for seat in self._seats:
            if table.seat_of(seat.id) is not None:
                await seat.slash(
                    self._channel, f"{name} {self._bot.services.uis[name].view_command}"
                )
        self._shown_table = table.id


@asynccontextmanager
async def demo_server(folder: Path, seed: int | None = None) -> AsyncIterator[DemoServer]:
    """A server with the first game dealt, and its database in `folder`."""
    # Unlike `Settings()`, this reads neither `.env` nor the environment.
    bot = create_bot(Settings.model_construct(database_path=folder / "demo.db"), seed=seed)
    env = simcord.Env(bot)
    env.backend.bot_user.name = "Rackbot"
    await env.start()
    try:
        server = DemoServer(env, bot)
        await server.set_up()
        yield server
    finally:
        await env.shutdown()
