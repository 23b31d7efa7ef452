"""What a channel and its server decide: the language, the settings, and what may be shown."""

from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.games.types import O, S
from bot.i18n import _, first_known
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


class DisplayRights(NamedTuple):
    """What a game may show just now."""

    pictures: bool = True
    cards: bool = True
    write_ins: bool = True
    emoji: bool = True
    """Whether it may have the bot's own emoji. Unlike pictures, they need no permission."""


def display_rights(client: discord.Client, servers: Servers, table: Table[O, S]) -> DisplayRights:
    """What a table may show. A channel not in the cache, as an archived thread, allows least."""
    guild = client.get_guild(table.guild_id or 0)
    channel = guild and guild.get_channel_or_thread(table.channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    settings = servers[table.guild_id]
    may_attach = guild is None or bool(
        channel and (not guild.me or channel.permissions_for(guild.me).attach_files)
    )
    cards = not table.adult or is_age_restricted(channel)
    drawn = settings.pictures
    return DisplayRights(drawn and may_attach, cards, settings.write_ins, emoji=drawn)


def awaits_age_restriction() -> str:
    return _("This game has adult cards. It waits until the channel is age-restricted again.")
