"""What depends on a channel and its server: the language, the settings, and what may be shown."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import discord

from bot.games.types import O, S
from bot.i18n import _, first_known
from bot.moderation.holds import Holds
from bot.moderation.writing import WritingSetting, bar_at, writing_setting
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
        """Build the context of a server's channel, for use when there is no interaction."""
        guild, restricted = channel.guild, is_age_restricted(channel)
        language = language_of(guild, servers)
        return ChannelContext(guild.id, channel.id, servers[guild.id], language, restricted)


def language_of(guild: discord.Guild, servers: Servers, told: object = None) -> str:
    """Return a server's language: the one in its settings, or else its locale in Discord.

    `told` is the server's locale according to an interaction. It is used if the cached locale is
    only the default, American English.
    """
    cached = guild.preferred_locale
    is_default = cached is discord.Locale.american_english
    return first_known(servers[guild.id].language, told if is_default else cached)


def is_age_restricted(channel: object) -> bool:
    """True if the channel is age-restricted. A thread inherits that from its parent channel."""
    kinds = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
    return isinstance(channel, kinds | discord.ForumChannel) and channel.is_nsfw()


def is_hidden_from_bot(channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    """True if Discord has blanked out the channel, or its parent, as the bot may not view it.

    Its permissions and its age restriction are then unknown. discord.py drops the flag that says
    so, so this checks for the placeholder name that Discord gives such a channel.
    """
    shown = channel.parent if isinstance(channel, discord.Thread) else channel
    return shown is None or shown.name == "___hidden___"


def writing_setting_in(
    client: discord.Client, servers: Servers, guild_id: int | None
) -> WritingSetting:
    guild = client.get_guild(guild_id or 0)
    return writing_setting(servers[guild_id], guild.features if guild else ())


class DisplayRights(NamedTuple):
    """Whether a table's messages may now show pictures, card texts, and buttons to type a card.

    The server's settings and the channel's permissions and age restriction decide this.
    """

    pictures: Callable[[], bool] = lambda: True
    """Returns True if pictures may be shown. It is a function as it is slow and seldom needed."""
    cards: bool = True
    write_ins: bool = True
    bar_on: Callable[[int], str | None] = lambda _user_id: None
    """Returns why a user is barred from typing, or None.

    Show that only in their own private view.
    """


def display_rights(
    client: discord.Client, servers: Servers, holds: Holds, table: Table[O, S]
) -> DisplayRights:
    """Work out what a table's messages may show.

    An uncached channel, such as an archived thread, allows neither pictures nor adult cards.
    """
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
    write_ins = writing_setting_in(client, servers, table.guild_id) is WritingSetting.ON
    return DisplayRights(pictures, cards, write_ins, partial(bar_at, holds, table))


def age_restriction_text() -> str:
    """The text that says an adult game is on hold until its channel is age-restricted again."""
    return _("This game has adult cards. It waits until the channel is age-restricted again.")
