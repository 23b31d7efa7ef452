"""The demo's simulated Discord server, with the bot, one channel, and a web page that shows it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import discord
import simcord

from bot.app import Rackbot
from bot.demo import simulator
from bot.demo.daily import SimulatedDays
from bot.demo.guide import Guide
from bot.demo.night import SimulatedNight
from bot.demo.simulated_players import SimulatedPlayers
from bot.settings import Settings
from bot.tables.deadline_timers import DEADLINE
from bot.tables.table import Person

ADMIN, MEMBERS = "Elk", ("Fox", "Owl")
DAILY_PLAYERS = "Bee", "Cod", "Emu", "Gnu", "Hen", "Ram", "Toad", "Yak"
"""Simulated members who play only the daily prompt. The visitor cannot play as them."""
POLL_SECONDS = 0.1


class DemoServer:
    _guide: Guide

    def __init__(self, env: simcord.Env, bot: Rackbot, seed: int | None) -> None:
        self._env = env
        self._bot = bot
        guild = env.create_guild("Rackbot demo")
        # The page cannot show a thread, so none is offered.
        no_threads = discord.PermissionOverwrite(create_public_threads=False)
        self._channel = guild.create_text_channel(
            "rackbot-demo", overwrites={guild.default_role: no_threads}
        )
        rights = discord.Permissions(manage_guild=True, manage_messages=True)
        admin = guild.add_member(
            env.create_user(ADMIN), roles=[guild.create_role("Admin", permissions=rights)]
        )
        self._seats = [admin, *(guild.add_member(env.create_user(name)) for name in MEMBERS)]
        self._input = simulator.Input(env)
        self._players = SimulatedPlayers(
            bot.services, self._channel, self._seats, self._input, seed
        )
        others = [guild.add_member(env.create_user(name)) for name in DAILY_PLAYERS]
        move_date = partial(simulator.move_date, env)
        self._days = SimulatedDays(
            bot.services, self._channel, others, self._input, move_date, seed
        )
        self._night = SimulatedNight(env, bot.services, self._channel, self._seats)
        self._viewed: set[int] = set()
        self._lock = asyncio.Lock()

    async def set_up(self) -> None:
        self._bot.services.timers.handlers[DEADLINE] = self._run_deadline
        await self._env.settle()
        channel = self._bot.get_channel(self._channel.id)
        assert isinstance(channel, discord.TextChannel)
        people = [Person(seat.id, seat.name) for seat in self._seats]
        wipe = partial(simulator.delete_all, self._env, channel.id)
        self._guide = Guide(self._bot.services, channel, people, wipe, self._days, self._night)
        await self._bot.add_cog(self._guide)
        for event in ("on_interaction", "on_raw_reaction_add"):
            self._bot.add_listener(self._follow_visitor, event)
        await self._catch_up()
        await self._env.settle()

    async def _follow_visitor(
        self, event: discord.Interaction | discord.RawReactionActionEvent
    ) -> None:
        """When the person trying the demo clicks or reacts, stop simulating the player they acted
        as.

        The other simulated players then move at once, so that the page shows all the changes
        together.
        """
        user_id = event.user.id if isinstance(event, discord.Interaction) else event.user_id
        if any(seat.id == user_id for seat in self._seats) and not self._input.is_own(event):
            self._players.take(user_id)
            if isinstance(event, discord.Interaction):
                await self._guide.follow_daily(event)
            await self._catch_up()

    async def _catch_up(self) -> None:
        """Make the simulated players' pending moves, and update the demo's guide messages.

        Those are the welcome, and the note that tells the visitor what to do next.
        """
        async with self._lock:
            await self._players.play(self._viewed)
            await self._guide.show(self._players.taken - self._viewed)

    def preview(self, port: int) -> simulator.Pages:
        return simulator.Pages(self._env, self._channel, self._seats, port)

    async def keep_fresh(self, pages: simulator.Pages) -> None:
        """Keep running the simulated players and refreshing the browser pages, until cancelled."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._viewed = pages.viewed()
            await self._catch_up()
            pages.publish_changes()

    async def _run_deadline(self, table_id: str) -> None:
        """Run a table's timer only if the game is due to continue by itself, as after a result.

        Deadlines for moves are ignored, so that nobody in the demo times out.
        """
        services = self._bot.services
        table = services.tables.by_id.get(table_id)
        if table and table.deadline and table.deadline.closes_at:
            await services.deadlines.run_due(table_id)


@asynccontextmanager
async def demo_server(folder: Path, seed: int | None = None) -> AsyncIterator[DemoServer]:
    """Start the simulated server with its welcome message, and its database in `folder`."""
    # Unlike `Settings()`, this reads neither `.env` nor the environment.
    settings = Settings.model_construct(database_path=folder / "demo.db", backup_days=0)
    env = simcord.Env(bot := Rackbot(settings, seed, simulated=True))
    env.backend.bot_user.name = "Rackbot"
    await simulator.start_in_real_time(env)
    try:
        server = DemoServer(env, bot, seed)
        await server.set_up()
        yield server
    finally:
        await env.shutdown()
