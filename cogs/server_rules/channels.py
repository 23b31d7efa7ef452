"""Checking whether a member can see a channel or post in it, by Discord's permissions.

The bot caches no members or archived threads, so it fetches whatever an interaction does not
include.
"""

import asyncio
from collections.abc import Coroutine, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import discord

from bot.discord_errors import REQUEST_ERRORS
from bot.errors import RefusalError
from bot.i18n import N_, _
from cogs.channel_context import is_hidden_from_bot

T = TypeVar("T")
Channel = discord.abc.GuildChannel | discord.Thread

ASKING_SECONDS = 1.2
"""The timeout for a lookup. Two of them fit in the three seconds allowed to answer a click."""
MOST_FETCHED = 20
"""The most uncached channels that `seen_by` fetches in one call."""
_UNKNOWN_MEMBER = 10007


class NotAMemberError(RefusalError):
    """The user has left the server, or has been kicked or banned from it."""


class Poster(NamedTuple):
    """A member and a channel, returned by a check that found that the member may post there."""

    member: discord.Member
    channel: object


def missing_to_post(
    channel: object, may: discord.Permissions, *, new_thread: bool = False
) -> list[str]:
    """Return the English names of the permissions that `may` lacks for posting in the channel.

    With `new_thread`, check for posting in a new thread of the channel instead.
    """
    needed = {N_("View Channel"): may.view_channel}
    if new_thread or isinstance(channel, discord.Thread):
        needed[N_("Send Messages in Threads")] = may.send_messages_in_threads
    else:
        needed[N_("Send Messages")] = may.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed[N_("Connect")] = may.connect
    return [name for name, granted in needed.items() if not granted]


def is_locked(channel: object, may: discord.Permissions) -> bool:
    return isinstance(channel, discord.Thread) and channel.locked and not may.manage_threads


def _can_post(member: discord.Member, channel: object, may: discord.Permissions) -> bool:
    flags = member.flags
    is_quarantined = flags.automod_quarantined_username or flags.automod_quarantined_guild_tag
    if member.is_timed_out() or member.pending or is_quarantined:
        return False
    return not (missing_to_post(channel, may) or is_locked(channel, may))


def asker_may_post(interaction: discord.Interaction) -> bool:
    """True if the interaction's user, who must be on a server, may post in its channel."""
    assert isinstance(interaction.user, discord.Member)
    return _can_post(interaction.user, interaction.channel, interaction.permissions)


def require_asker_may_post(interaction: discord.Interaction) -> Poster:
    if not asker_may_post(interaction):
        raise RefusalError(_("You cannot write here, so I cannot post that for you."))
    assert isinstance(interaction.user, discord.Member)
    return Poster(interaction.user, interaction.channel)


async def require_may_post(
    guild: discord.Guild | None,
    channel_id: int,
    user_id: int,
    interaction: discord.Interaction | None = None,
) -> Poster:
    """Refuse unless the user may post in the channel now.

    Also refuse if the lookup fails or times out.

    No request is made if `interaction` is from that user in that channel.
    """
    if interaction and (interaction.channel_id, interaction.user.id) == (channel_id, user_id):
        return require_asker_may_post(interaction)
    [found] = await in_time([_look_up(guild, channel_id, user_id)]) if guild else [None]
    if isinstance(found, Poster):
        return found
    text = _("Discord did not tell me whether you can write in {channel}. Try again.")
    raise found or RefusalError(text.format(channel=f"<#{channel_id}>"))


async def may_post(guild: discord.Guild, channel_id: int, user_id: int) -> bool:
    """True if the user may post in the channel.

    This is for background work: it has no timeout, and a failed request raises.
    """
    return isinstance(await _look_up(guild, channel_id, user_id), Poster)


async def _look_up(
    guild: discord.Guild, channel_id: int, user_id: int
) -> Poster | RefusalError | None:
    """Return a `Poster` if the user may post, a refusal if not, or None if the bot cannot tell."""
    if (member := await _if_member(guild.fetch_member(user_id))) is None:
        return NotAMemberError(_("You are no longer on that server, so you have left the game."))
    if (channel := await find_channel(guild, channel_id)) is None:
        return None
    if _can_post(member, channel, channel.permissions_for(member)) and await sees(member, channel):
        return Poster(member, channel)
    text = _("You cannot write in {channel} just now, so I cannot post that for you.")
    return RefusalError(text.format(channel=channel.mention))


async def _if_member(request: Coroutine[Any, Any, T]) -> T | None:
    """Await a request for a server's or a thread's member.

    Return None if the user is not a member.
    """
    try:
        return await request
    except discord.NotFound as error:
        if error.code == _UNKNOWN_MEMBER:
            return None
        raise


async def is_shut_out(guild: discord.Guild, channel_id: int, user_id: int) -> bool:
    """True if the user has left the server or cannot see the channel. False if the lookup fails."""
    with suppress(*REQUEST_ERRORS):
        if (member := await _if_member(guild.fetch_member(user_id))) is None:
            return True
        channel = await find_channel(guild, channel_id)
        return channel is not None and not await sees(member, channel)
    return False


async def seen_by(member: discord.Member, channel_ids: Iterable[int]) -> dict[int, Channel]:
    """Return the channels that the member can see, by id. Any whose lookup fails is left out."""

    async def if_seen(channel_id: int) -> Channel | None:
        channel = await find_channel(member.guild, channel_id)
        return channel if channel and await sees(member, channel) else None

    ids = list(dict.fromkeys(channel_ids))
    uncached = [each for each in ids if not member.guild.get_channel_or_thread(each)]
    asked = (each for each in ids if each not in uncached[MOST_FETCHED:])
    return {channel.id: channel for channel in await in_time(map(if_seen, asked)) if channel}


def surely_sees(member: discord.Member, channel: Channel) -> bool:
    """True if cached data proves that the member can see the channel.

    Thread members are not cached, so for a private thread this is True only with Manage Threads.
    """
    if is_hidden_from_bot(channel):
        return False
    may = channel.permissions_for(member)
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    return may.view_channel and (may.manage_threads or not is_private)


async def sees(member: discord.Member, channel: Channel) -> bool:
    """True if the member can see the channel. For a private thread, this may make a request."""
    if surely_sees(member, channel):
        return True
    if isinstance(channel, discord.Thread) and channel.permissions_for(member).view_channel:
        return await _if_member(channel.fetch_member(member.id)) is not None
    return False


async def find_channel(guild: discord.Guild, channel_id: int) -> Channel | None:
    """Get or fetch a channel. Return None if Discord hides its permissions from the bot."""
    channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    return None if is_hidden_from_bot(channel) else channel


async def in_time(
    requests: Iterable[Coroutine[Any, Any, T]], seconds: float = ASKING_SECONDS
) -> list[T | None]:
    """Run requests concurrently and return their results, with None for any that fails or times
    out.

    A request that times out keeps running, because cancelling one can hang discord.py.
    """

    async def attempt(request: Coroutine[Any, Any, T]) -> T | None:
        with suppress(*REQUEST_ERRORS):
            return await request
        return None

    if tasks := [asyncio.create_task(attempt(request)) for request in requests]:
        await asyncio.wait(tasks, timeout=seconds)
    return [task.result() if task.done() else None for task in tasks]
