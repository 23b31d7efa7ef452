"""Putting the bot together."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.ext import commands

from bot.decks.library import DeckLibrary
from bot.games.base import Game
from bot.games.rackare.game import Rackare
from bot.games.racko.game import Racko
from bot.messages.answers import Answers
from bot.messages.client import MessageClient
from bot.messages.rate_limiter import RateLimiter
from bot.messages.scheduler import Scheduler
from bot.messages.table_messages import Dependencies
from bot.monitoring.monitor import Monitor
from bot.registration import register_commands
from bot.settings import Settings
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tables.manager import TableManager
from bot.tables.timers import DeadlineTimers
from bot.tasks import Tasks
from cogs.channel_context import display_rights
from cogs.cleanup import Cleanup
from cogs.decks.commands import Decks
from cogs.help import Help
from cogs.rackare.commands import RackareCog
from cogs.rackare.ui import RackareUI
from cogs.racko.commands import RackoCog
from cogs.racko.drawing import rack
from cogs.racko.ui import RackoUI
from cogs.scores.commands import Scores
from cogs.services import Services
from cogs.settings import ServerSettings
from cogs.table.channel_events import ChannelEvents
from cogs.table.clicks import Clicks
from cogs.table.connection import Connection
from cogs.table.game_ui import AnyGameUI
from cogs.table.layouts import TableLayouts
from cogs.table.reactions import Reactions
from cogs.translator import Translator

log = logging.getLogger(__name__)

COGS = (
    *(RackoCog, RackareCog, Scores, Decks, ServerSettings, Help),
    *(Clicks, Reactions, ChannelEvents, Connection, Cleanup),
)
INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True, dm_messages=True)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
DAY = 24 * 3600
SHUTDOWN_SECONDS = 5
"""Docker kills a container ten seconds after asking it to stop."""


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


async def install(
    bot: commands.Bot | commands.AutoShardedBot,
    database: Database,
    seed: int | str | None = None,
    rate_limiter: RateLimiter | None = None,
) -> Services:
    """Take up the stored games, and load the cogs."""
    library, servers = DeckLibrary(database), Servers(database)
    await library.load()
    await servers.load()
    games: list[Game[Any, Any]] = [Racko(), Rackare(library.versions)]
    uis: dict[str, AnyGameUI] = {"racko": RackoUI(), "rackare": RackareUI(library)}

    await asyncio.to_thread(rack.warm_up)
    tasks, screens = Tasks(), TableLayouts(uis, partial(display_rights, bot, servers))
    host = TableManager(database, games, _now, seed)
    scheduler = Scheduler(
        Dependencies(
            host, database, MessageClient(bot, _now, rate_limiter or RateLimiter()), screens
        ),
        tasks,
    )
    await host.load()
    await scheduler.load()
    services = Services(
        database=database,
        host=host,
        timers=DeadlineTimers(host, tasks),
        scheduler=scheduler,
        answers=Answers(scheduler),
        screens=screens,
        uis=uis,
        tasks=tasks,
        library=library,
        servers=servers,
    )
    await bot.tree.set_translator(Translator())
    for cog in COGS:
        await bot.add_cog(cog(services))
    return services


class Rackbot(commands.AutoShardedBot):
    services: Services

    def __init__(self, settings: Settings, seed: int | str | None) -> None:
        trace, self._rate_limiter = aiohttp.TraceConfig(), RateLimiter()
        self._rate_limiter.watch(trace)
        super().__init__(
            http_trace=trace,
            command_prefix=(),
            help_command=None,
            intents=INTENTS,
            shard_count=settings.shard_count,
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        # Discord echoes each of our edits. Nothing here listens for edits, so none is parsed.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda _message: None
        self._settings = settings
        self._seed = seed
        self._closer: asyncio.Task[None] | None = None
        self._monitor = Monitor(self, trace) if settings.monitor_port else None

    async def login(self, token: str) -> None:
        # A port that is taken is found out before a login is spent.
        if self._monitor and self._settings.monitor_port:
            await self._monitor.start(self._settings.monitor_host, self._settings.monitor_port)
        await super().login(token)

    async def setup_hook(self) -> None:
        database = await Database.open(self._settings.database_path)
        self._closer = asyncio.create_task(_close_at_exit(database))
        self.services = await install(self, database, self._seed, self._rate_limiter)
        if self._monitor:
            self._monitor.watch(self.services)
        await register_commands(self, database.path)
        assert self.application_id is not None
        log.info("The database is %s", database.path.absolute())
        log.info("Invite the bot to a server with %s", invite_url(self.application_id))

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        if hasattr(self, "services"):
            await _finish_running_tasks(self.services)
        await super().close()
        if self._monitor:
            await self._monitor.stop()
        if self._closer:
            self._closer.cancel()
            await asyncio.wait([self._closer])


async def _finish_running_tasks(services: Services) -> None:
    """What cannot be delivered in time is in the ledgers, and goes out after the next start."""
    services.tasks.closing = services.timers.suspended = True
    with suppress(TimeoutError):
        async with asyncio.timeout(SHUTDOWN_SECONDS):
            await services.tasks.drain()
    services.timers.stop()
    services.scheduler.stop()


async def _close_at_exit(database: Database) -> None:
    """Close the database however the bot's tasks end, or its thread would outlive them."""
    try:
        while True:  # noqa: ASYNC110 - only a cancellation ends this
            await asyncio.sleep(DAY)
    finally:
        await database.close()


def create_bot(settings: Settings, *, seed: int | str | None = None) -> Rackbot:
    """The bot, ready to log in. With a `seed` every shuffle replays, which is for tests alone."""
    return Rackbot(settings, seed)
