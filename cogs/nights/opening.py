"""Opening a game night's lobby: in its channel, in a thread, or once the current game ends."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.discord_errors import REQUEST_ERRORS, MissingPermissionsError
from bot.discord_internals import interested_members
from bot.errors import RefusalError
from bot.i18n import _, speaking
from bot.messages import single
from bot.nights import queries, rules
from bot.nights.queries import EventLink
from bot.nights.rules import Night
from bot.scores import seasons
from bot.tables.deadlines import is_replaceable
from bot.tables.rights import require_lobby
from bot.tables.table import NO_CHANNEL, NO_HOST, AnyTable
from bot.ui.layout import Layout, Text
from cogs.access import can_run_in_new_thread, missing_in
from cogs.channel_context import ChannelContext
from cogs.game_ui.base import AnyGameUI
from cogs.server_rules.channels import Channel, find_channel, sees
from cogs.services import Services
from cogs.table.opening import Setup, new_lobby
from cogs.table.rematch import find_ended
from cogs.table.threads import try_create_thread

MOST_INTERESTED = 1000


def night_title(ui: AnyGameUI) -> str:
    return _("{title} · game night").format(title=ui.title)


async def open_night(
    services: Services, guild: discord.Guild, link: EventLink, event: discord.ScheduledEvent
) -> None:
    """Open a game night's lobby, or raise an error that says why it cannot be opened yet.

    The first `RefusalError` in each occurrence of the event is also posted to the channel.
    """
    channel = await find_channel(guild, link.channel_id)
    if channel is None:
        raise MissingPermissionsError(["View Channel"])
    if missing := missing_in(channel, reactions=services.uis[link.game].uses_reactions):
        raise MissingPermissionsError(missing)
    context = ChannelContext.of_channel(channel, services.servers)
    with speaking(context.language):
        try:
            await _open(services, link, event, channel, context)
        except RefusalError as refusal:
            if not link.said_waiting and isinstance(channel, discord.abc.Messageable):
                await queries.note_said_waiting(services.database, event.id)
                text = Text(_("Game night has to wait. {why}").format(why=refusal))
                await single.post(channel, f"night{event.id}", Layout((text,), plain=True))
            raise


async def _open(
    services: Services,
    link: EventLink,
    event: discord.ScheduledEvent,
    channel: Channel,
    context: ChannelContext,
) -> None:
    tables, current = services.tables, services.tables.in_channel(channel.id)
    if current and rules.was_opened_early(current, link.game, tables.now()):
        await tables.change(current.id, await _prepare_night(services, event, channel))
        return
    table = await _new_lobby(services, link, context)
    is_idle = current and is_replaceable(current, tables.now(), NO_HOST)
    # An idle game that has been dealt is replaced only if no thread can be used.
    if current and not (is_idle and current.state is None):
        if thread := await _free_thread(services, table, channel):
            table = replace(table, channel_id=thread.id)
        elif not is_idle:
            raise RefusalError(_("Its lobby opens when the game in this channel ends."))
    make_night = await _prepare_night(services, event, channel)
    await tables.open(make_night(table))


async def _new_lobby(services: Services, link: EventLink, context: ChannelContext) -> AnyTable:
    """Return a lobby with the options and pace of the channel's last game.

    The defaults are used if there is no such game, or building the lobby raises `RefusalError`.
    """
    ui, last_id = services.uis[link.game], await queries.last_game_id(services.database, link)
    if last_id and (last := await find_ended(services, last_id)):
        with suppress(RefusalError):
            return await new_lobby(services, ui, Setup(last.options, pace=last.pace), None, context)
    return await new_lobby(services, ui, Setup(ui.game.options_type()), None, context)


async def _free_thread(
    services: Services, table: AnyTable, channel: Channel
) -> discord.Thread | None:
    """Return an earlier game night's thread that has no table now, or else a new thread.

    None if the bot cannot create a thread in the channel, or run the game in one.
    """
    tables, ui = services.tables, services.uis[table.game.name]
    if not isinstance(channel, discord.TextChannel):
        return None
    if not can_run_in_new_thread(channel, ui):
        return None
    tables.require_room(replace(table, channel_id=NO_CHANNEL))
    for thread in channel.threads:
        is_ours = (thread.owner_id, thread.name) == (channel.guild.me.id, night_title(ui))
        if is_ours and not (thread.locked or tables.in_channel(thread.id)):
            return thread
    return await try_create_thread(channel, night_title(ui))


async def _prepare_night(
    services: Services, event: discord.ScheduledEvent, channel: Channel
) -> Callable[[AnyTable], AnyTable]:
    """Return a function that turns a lobby into this event's game night lobby.

    First fetches the users to ping, and last month's champions to announce.
    """
    night, guild_id = Night(event.id, channel.id, event.start_time.timestamp()), channel.guild.id
    with suppress(*REQUEST_ERRORS):  # On failure open anyway: `mention_late` retries.
        night = replace(night, mentioned=await _to_mention(services, event, channel))
    month = services.servers[guild_id].calendar.month_at(services.tables.now())
    champions = await seasons.unannounced_champions(services.database, guild_id, month)

    def make_night(lobby: AnyTable) -> AnyTable:
        require_lobby(lobby)
        return replace(lobby, kind=night, champions=champions)

    return make_night


async def mention_late(
    services: Services, guild: discord.Guild, lobby: AnyTable, event: discord.ScheduledEvent
) -> None:
    """Add the event's interested users to a game night's lobby, so that they are pinged.

    Does nothing unless the lobby opened before those users could be fetched.
    """
    if not (isinstance(lobby.kind, Night) and lobby.kind.mentioned is None):
        return
    if channel := await find_channel(guild, lobby.channel_id):
        user_ids = await _to_mention(services, event, channel)
        await services.tables.change(lobby.id, lambda table: rules.with_mentioned(table, user_ids))


async def _to_mention(
    services: Services, event: discord.ScheduledEvent, channel: Channel
) -> tuple[int, ...]:
    """Return the ids of the event's interested members who can see the channel.

    Anyone who has recently used `/scores forget-me` is omitted.
    """
    interested = await interested_members(event, MOST_INTERESTED)
    seeing = [member.id for member in interested if await sees(member, channel)]
    return tuple(each for each in seeing if services.holds.forgotten_until(each) is None)
