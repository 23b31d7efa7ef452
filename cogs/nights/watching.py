"""Opening and closing game night lobbies as their scheduled events start and end.

On any change, all of a server's linked events are compared with their lobbies. A restart or an
outage therefore needs no special handling.
"""

import logging
from contextlib import suppress

import discord
from discord import EventStatus
from discord.ext import commands

from bot.discord_errors import DeliveryError, classifying_errors
from bot.errors import GameOverError, RefusalError
from bot.nights import queries, rules
from bot.nights.queries import EventLink
from bot.nights.rules import Night
from bot.tables.table import NO_CHANNEL, AnyTable
from bot.timers import RETRY_SECONDS, Timer
from cogs.nights.opening import mention_late, open_night
from cogs.server_rules.channels import find_channel
from cogs.services import Services

log = logging.getLogger(__name__)

JOB = "nights"
SOON_SECONDS = 3
"""The delay between a game's end and opening a game night's lobby that was waiting for it.

It lets the game's standings be posted first.
"""


class Watcher(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._guild_ids: set[int] = set()
        """The ids of the servers that have linked an event to a channel."""
        self._services = services
        self._checking: set[int] = set()
        self._held_up: dict[int, set[str]] = {}
        """By server id, the errors already logged about why its game night cannot open yet."""
        services.timers.handlers[JOB] = lambda subject: self.check(int(subject))
        services.tables.listeners.append(self._note_ending)

    async def cog_load(self) -> None:
        self._guild_ids = await queries.servers(self._services.database)

    @commands.Cog.listener()
    async def on_shard_ready(self, _shard_id: int) -> None:
        for guild_id in self._guild_ids:
            self._schedule_check(0, guild_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        self._schedule_check(0, guild.id)

    @commands.Cog.listener("on_scheduled_event_create")
    @commands.Cog.listener("on_scheduled_event_update")
    @commands.Cog.listener("on_scheduled_event_delete")
    @commands.Cog.listener("on_raw_thread_delete")
    async def on_change(
        self, changed: discord.ScheduledEvent | discord.RawThreadDeleteEvent, *_after: object
    ) -> None:
        self._schedule_check(0, changed.guild_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._schedule_check(0, channel.guild.id)

    def note_link(self, guild_id: int) -> None:
        """Schedule a check of a server that has just linked or unlinked an event."""
        self._guild_ids.add(guild_id)
        self._schedule_check(0, guild_id)

    def _schedule_check(self, seconds: float, guild_id: int) -> None:
        if guild_id in self._guild_ids:
            at = self._services.tables.now() + seconds
            self._services.timers.set(Timer(JOB, str(guild_id)), at)

    def _note_ending(self, table: AnyTable) -> None:
        if table.ending and table.guild_id in self._held_up:
            self._schedule_check(SOON_SECONDS, table.guild_id)

    async def check(self, guild_id: int) -> None:
        """Open or close a server's game night lobbies to match the current state of its events."""
        guild = self._services.client.get_guild(guild_id)
        if guild_id in self._checking:
            self._schedule_check(SOON_SECONDS, guild_id)
        elif guild and not guild.unavailable:
            self._checking.add(guild_id)
            try:
                await self._check_ties(guild)
            finally:
                self._checking.remove(guild_id)

    async def _check_ties(self, guild: discord.Guild) -> None:
        logged = self._held_up.pop(guild.id, set())
        for link in (await queries.of_server(self._services.database, guild.id)).values():
            try:
                with classifying_errors():
                    await _check_link(self._services, guild, link)
            except (RefusalError, GameOverError, DeliveryError) as error:
                self._held_up[guild.id] = logged
                text = f"The game night in channel {link.channel_id} is held up ({error})."
                if isinstance(error, DeliveryError) and text not in logged:
                    log.warning("%s", text)
                    logged.add(text)
                    self._services.troubles.note_error(guild.id, link.channel_id, error)
        is_due_sooner = self._services.timers.is_set(Timer(JOB, str(guild.id)))
        if guild.id in self._held_up and not is_due_sooner:
            self._schedule_check(RETRY_SECONDS, guild.id)


async def _check_link(services: Services, guild: discord.Guild, link: EventLink) -> None:
    try:
        event = await _find_event(guild, link)
    except discord.Forbidden:  # The event is in a voice channel that the bot cannot view.
        return
    tables, is_linked = services.tables, link.channel_id != NO_CHANNEL
    is_on = event is not None and event.status is EventStatus.active
    is_due = (
        event
        and is_on
        and rules.is_new_occurrence(link, event.start_time.timestamp(), tables.now())
    )
    lobby = _lobby_of(services, link)
    if lobby and (is_due or not is_on or not rules.matches_link(lobby, link)):
        await tables.change(lobby.id, rules.after_event)

    if event and is_on:
        if is_due and is_linked:
            await open_night(services, guild, link, event)
        if lobby := _lobby_of(services, link):
            await mention_late(services, guild, lobby, event)
    elif not (event and event.status is EventStatus.scheduled and is_linked):
        await queries.delete(services.database, link)
    elif link.opened_for or link.said_waiting:
        await queries.note_occurrence(services.database, link.event_id, None)


async def _find_event(guild: discord.Guild, link: EventLink) -> discord.ScheduledEvent | None:
    """Return the linked event, or None if the event or the linked channel has been deleted."""
    try:
        if link.channel_id != NO_CHANNEL:
            with suppress(discord.Forbidden):
                await find_channel(guild, link.channel_id)
        cached = guild.get_scheduled_event(link.event_id)
        return cached or await guild.fetch_scheduled_event(link.event_id, with_counts=False)
    except discord.NotFound:
        return None


def _lobby_of(services: Services, link: EventLink) -> AnyTable | None:
    for table in services.tables.of_guild(link.guild_id):
        if isinstance(table.kind, Night) and table.kind.event_id == link.event_id:
            return table
    return None
