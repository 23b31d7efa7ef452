"""Where an interaction happens, and what follows from that."""

from dataclasses import dataclass
from typing import NamedTuple

import discord

from bot.i18n import _, first_known
from bot.store.servers import Servers, ServerSettings
from bot.tables.table import AnyTable, RefusalError


@dataclass(frozen=True, slots=True)
class ChannelContext:
    guild_id: int | None
    settings: ServerSettings
    language: str
    """That of a game which is opened here."""
    age_restricted: bool

    @staticmethod
    def of(interaction: discord.Interaction, servers: Servers) -> "ChannelContext":
        settings, guild = servers[interaction.guild_id], interaction.guild
        if guild is None:
            return ChannelContext(
                None, settings, first_known(interaction.locale), age_restricted=False
            )
        language = language_of(guild, servers, interaction.guild_locale)
        return ChannelContext(guild.id, settings, language, is_age_restricted(interaction.channel))


def language_of(guild: discord.Guild, servers: Servers, told: object = None) -> str:
    """`told` is the locale that an interaction gives, which stands in for the cache's default."""
    cached = guild.preferred_locale
    is_default = cached is discord.Locale.american_english
    return first_known(servers[guild.id].language, told if is_default else cached)


def is_age_restricted(channel: object) -> bool:
    """A thread is as its channel is."""
    kinds = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    return isinstance(channel, kinds | discord.ForumChannel) and channel.is_nsfw()


class DisplayRights(NamedTuple):
    """What a game may show just now."""

    pictures: bool = True
    cards: bool = True


def display_rights(client: discord.Client, servers: Servers, table: AnyTable) -> DisplayRights:
    """A channel that is not in the cache, such as an archived thread, is taken to allow least."""
    guild = client.get_guild(table.guild_id or 0)
    channel = guild and guild.get_channel_or_thread(table.channel_id)
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if guild is None:
        return DisplayRights(servers[table.guild_id].pictures, cards=not table.adult)
    may_attach = channel and (not guild.me or channel.permissions_for(guild.me).attach_files)
    pictures = bool(may_attach) and servers[guild.id].pictures
    return DisplayRights(pictures, cards=not table.adult or is_age_restricted(channel))


def awaits_age_restriction() -> str:
    return _("This game has adult cards. It waits until the channel is age-restricted again.")


def require_server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise RefusalError(_("That belongs to a server. Use it in a channel there."))
    return interaction.guild_id


def require_manager(interaction: discord.Interaction) -> int:
    """Checked as the command runs, since Discord ignores a subcommand's default permissions."""
    guild_id, may = require_server(interaction), interaction.permissions
    if not (may.manage_guild or may.administrator):
        raise RefusalError(_("That needs the **Manage Server** permission. Ask an admin."))
    return guild_id
