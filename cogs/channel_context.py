"""What a channel and its server decide: the language, the settings, and what may be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import discord

from bot.games.types import O, S
from bot.i18n import _, first_known
from bot.moderation.holds import Holds
from bot.moderation.writing import Typing, bar_at, typing_on
from bot.store.servers import Servers, ServerSettings
from bot.tables.table import NO_CHANNEL, Table


@dataclass(frozen=True, slots=True)
class ChannelContext:
    guild_id: int | None
    channel_id: int
    settings: ServerSettings
    language: str
    """The language of a game that is opened here."""
    age_restricted: bool = False

    @staticmethod
    def of(interaction: discord.Interaction, servers: Servers) -> "ChannelContext":
        settings, guild = servers[interaction.guild_id], interaction.guild
        channel_id = interaction.channel_id or NO_CHANNEL
        if guild is None:
            return ChannelContext(None, channel_id, settings, first_known(interaction.locale))
        language = language_of(guild, servers, interaction.guild_locale)
        restricted = is_age_restricted(interaction.channel)
        return ChannelContext(guild.id, channel_id, settings, language, restricted)

    @staticmethod
    def of_channel(
        channel: discord.abc.GuildChannel | discord.Thread, servers: Servers
    ) -> "ChannelContext":
        """The context of a server's channel, for work that no interaction has asked for."""
        guild, restricted = channel.guild, is_age_restricted(channel)
        language = language_of(guild, servers)
        return ChannelContext(guild.id, channel.id, servers[guild.id], language, restricted)


def language_of(guild: discord.Guild, servers: Servers, told: object = None) -> str:
    """A server's language. `told`, an interaction's locale, stands in for the cache's default."""
    cached = guild.preferred_locale
    is_default = cached is discord.Locale.american_english
    return first_known(servers[guild.id].language, told if is_default else cached)


def is_age_restricted(channel: object) -> bool:
    """Whether a channel is age-restricted. A thread is if its channel is."""
    kinds = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    return isinstance(channel, kinds | discord.ForumChannel) and channel.is_nsfw()


def is_hidden_from_bot(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """Whether Discord has blanked out a channel, or a thread's, as the bot may not view it.

    Its permissions and its age restriction are then not known. discord.py drops the flag that says
    so, which leaves the name that Discord gives it.
    """
    shown = channel.parent if isinstance(channel, discord.Thread) else channel
    return shown is None or shown.name == "___hidden___"


def typing_in(client: discord.Client, servers: Servers, guild_id: int | None) -> Typing:
    guild = client.get_guild(guild_id or 0)
    return typing_on(servers[guild_id], guild.features if guild else ())


class DisplayRights(NamedTuple):
    """What a game may show just now."""

    pictures: Callable[[], bool] = lambda: True
    """Says whether the game may have pictures. It is slow, and few layouts need to ask."""
    cards: bool = True
    write_ins: bool = True
    bar_on: Callable[[int], str | None] = lambda _user_id: None
    """Says why a player may not type, if they are barred. It is for their own view alone."""


def display_rights(
    client: discord.Client, servers: Servers, holds: Holds, table: Table[O, S]
) -> DisplayRights:
    """What a table may show. A channel not in the cache, as an archived thread, allows least."""
    guild = client.get_guild(table.guild_id or 0)
    channel = guild and guild.get_channel_or_thread(table.channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent

    def pictures() -> bool:
        may_attach = guild is None or bool(
            channel and (not guild.me or channel.permissions_for(guild.me).attach_files)
        )
        return servers[table.guild_id].pictures and may_attach

    cards = not table.adult or is_age_restricted(channel)
    write_ins = typing_in(client, servers, table.guild_id) is Typing.ON
    return DisplayRights(pictures, cards, write_ins, partial(bar_at, holds, table))


def awaits_age_restriction() -> str:
    return _("This game has adult cards. It waits until the channel is age-restricted again.")
