"""The bot's Discord client, and the wiring of its services and cogs."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import aiohttp
import discord
from discord.ext import commands

from bot.backups.daily import DailyBackup
from bot.decks.library import DeckLibrary
from bot.discord_internals import ignore_message_edits, sweep_rate_limits_seldom
from bot.messages.rate_limiter import RateLimiter
from bot.messages.sync import MessageSync
from bot.moderation.holds import Holds
from bot.moderation.limits import Limits
from bot.registration import register_commands
from bot.settings import Settings
from bot.status.troubles import Troubles
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.servers import Servers
from bot.tables.deadline_timers import DeadlineTimers
from bot.tables.manager import TableManager
from bot.tables.table import DAY
from bot.tasks import Tasks
from bot.timers import Timers
from cogs import command_scope, registry
from cogs.access import channel_access
from cogs.admin.cleanup import Cleanup
from cogs.admin.settings import SettingsCommand
from cogs.admin.unreadable_games import UnreadableGames
from cogs.channel_context import display_rights
from cogs.decks.commands import Decks
from cogs.hello import Hello
from cogs.help import Help
from cogs.scores.commands import Scores
from cogs.services import Services
from cogs.status.command import Status
from cogs.table import unsent_drafts
from cogs.table.channel_events import ChannelEvents
from cogs.table.clicks import Clicks
from cogs.table.commands import GameCommands
from cogs.table.connection import Connection
from cogs.table.layouts import TableLayouts
from cogs.table.reactions import Reactions
from cogs.table.starting import StartButtons
from cogs.table.threads import Threads

if TYPE_CHECKING:
    from bot.monitoring.monitor import Monitor

log = logging.getLogger(__name__)

COGS = (
    *(Scores, Decks, SettingsCommand, Status, Help, Hello, Reactions),
    *(StartButtons, Threads, ChannelEvents, Connection, Cleanup, UnreadableGames),
)
INTENTS = discord.Intents(
    guilds=True,
    guild_reactions=True,
    guild_messages=True,
    guild_scheduled_events=True,
    dm_messages=True,
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    connect=True,  # for a voice channel's chat
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
SHUTDOWN_SECONDS = 5
"""How long to wait for running tasks at shutdown. Docker kills a container after ten seconds."""


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


async def install(
    bot: commands.Bot | commands.AutoShardedBot,
    database: Database,
    seed: int | str | None = None,
    rate_limiter: RateLimiter | None = None,
    *,
    backup_days: int = 0,
    simulated: bool = False,
) -> Services:
    """Create the services, load the stored games, and add all cogs and commands to `bot`."""
    library, servers = DeckLibrary(database), Servers(database)
    await library.load()
    await servers.load()
    uis = {ui.game.name: ui for ui in (make(library) for make in registry.GAMES)}
    features, tasks = registry.FEATURES, Tasks()
    timers = Timers(database, _now, tasks)
    await timers.load()
    holds, limits = Holds(database, timers, _now), Limits(database, _now)
    await holds.load()
    troubles = Troubles(database, timers, _now)
    await troubles.load()
    rights = partial(display_rights, bot, servers, holds)
    layouts = TableLayouts(uis, rights, features, simulated=simulated)
    games = [ui.game for ui in uis.values()]
    tables = TableManager(
        database,
        games,
        _now,
        seed,
        library.mixes,
        kinds=features.kinds,
        recorders=features.recorders,
    )
    limiter, access = rate_limiter or RateLimiter(), partial(channel_access, bot, uis)
    messages = MessageSync(
        bot, limiter, database, tables, layouts, access, holds.forgotten_until, troubles, tasks
    )
    await tables.load()
    await messages.load()
    deadlines = DeadlineTimers(tables, timers)
    services = Services(
        bot,
        database,
        tables,
        timers,
        deadlines,
        messages,
        uis,
        tasks,
        library,
        servers,
        holds,
        limits,
        troubles,
        backup := DailyBackup(database, backup_days, timers, _now),
    )
    bot.add_listener(backup.on_shard_ready)
    deadlines.before_timeout.append(partial(unsent_drafts.send_at_deadline, services))
    bot.add_listener(services.router.on_interaction)
    bot.tree.allowed_installs = command_scope.INSTALLS
    bot.tree.allowed_contexts = command_scope.IN_SERVERS
    for ui in uis.values():
        bot.tree.add_command(GameCommands(services, ui, features))
    await bot.add_cog(Clicks(services, features))
    for cog in (*COGS, *features.cogs):
        await bot.add_cog(cog(services))
    return services


class Rackbot(commands.AutoShardedBot):
    services: Services

    def __init__(
        self, settings: Settings, seed: int | str | None, *, simulated: bool = False
    ) -> None:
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
        ignore_message_edits(self)
        sweep_rate_limits_seldom(self)
        self._settings = settings
        self._seed = seed
        self._simulated = simulated
        self._closer: asyncio.Task[None] | None = None
        self._monitor: Monitor | None = None
        if settings.monitor_port:  # Monitoring is rare, so import its libraries lazily.
            from bot.monitoring import monitor  # noqa: PLC0415

            self._monitor = monitor.Monitor(self, trace)

    async def login(self, token: str) -> None:
        # Bind the port first, so that a port in use does not waste one of Discord's limited logins.
        if self._monitor and self._settings.monitor_port:
            await self._monitor.start(self._settings.monitor_host, self._settings.monitor_port)
        await super().login(token)

    async def setup_hook(self) -> None:
        database = await Database.open(self._settings.database_path)
        self._closer = asyncio.create_task(self._close_at_exit(database))
        self.services = await install(
            self,
            database,
            self._seed,
            self._rate_limiter,
            backup_days=self._settings.backup_days,
            simulated=self._simulated,
        )
        if self._monitor:
            self._monitor.watch(self.services)
        await register_commands(self, database.path)
        assert self.application_id is not None
        log.info("The database is %s", database.path.absolute())
        log.info("Invite the bot to a server with %s", invite_url(self.application_id))

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, because the bot has no prefix commands."""

    async def close(self) -> None:
        if hasattr(self, "services"):
            await _finish_running_tasks(self.services)
        await super().close()
        if self._monitor:
            await self._monitor.stop()
        if self._closer:
            self._closer.cancel()
            await asyncio.wait([self._closer])

    async def _close_at_exit(self, database: Database) -> None:
        """Sleep until cancelled, and then close the database.

        This runs however the bot stops. Otherwise the database's thread would keep the process
        alive.
        """
        try:
            while True:  # noqa: ASYNC110 - only a cancellation ends this
                await asyncio.sleep(DAY)
        finally:
            if hasattr(self, "services"):
                with suppress(StoreError):
                    await self.services.tables.clocks.note_running()
                    await self.services.troubles.save()
            await database.close()


async def _finish_running_tasks(services: Services) -> None:
    """Wait briefly for running tasks, then stop. Unsent messages are sent after the next start."""
    services.tasks.closing = services.timers.suspended = True
    with suppress(TimeoutError):
        async with asyncio.timeout(SHUTDOWN_SECONDS):
            await services.tasks.drain()
    services.timers.stop()
    services.messages.stop()


def create_bot(settings: Settings, *, seed: int | str | None = None) -> Rackbot:
    """Return the bot, ready to log in. A `seed` makes all shuffles repeatable, for tests only."""
    return Rackbot(settings, seed)
