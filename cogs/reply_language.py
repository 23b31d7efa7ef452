"""Choosing the language of a private reply."""

import discord
from discord import app_commands

from bot.i18n import first_known
from bot.tables.table import AnyTable
from cogs.channel_context import ChannelContext
from cogs.command_scope import is_about_other_table
from cogs.game_ui.button_ids import table_id_in
from cogs.services import Services


def reply_language(services: Services, interaction: discord.Interaction) -> str:
    """The language set by the server's admin, or else the user's locale, or else the server's.

    If an admin has set one, a reply about a game in play uses the language that the game was dealt
    in, so that it names the buttons as they are shown.
    """
    table = _table_asked(services, interaction)
    chosen = services.servers[table.guild_id if table else interaction.guild_id].language
    if chosen and table and not table.ending:
        return table.language
    server_language = ChannelContext.of(interaction, services.servers).language
    return first_known(chosen, interaction.locale, server_language)


def _table_asked(services: Services, interaction: discord.Interaction) -> AnyTable | None:
    """The server table that an interaction is about, or None.

    That is the table whose button was clicked, even in a DM, or the channel's table if one of its
    players used the game's command.
    """
    if table_id := table_id_in(interaction.custom_id or ""):
        table = services.tables.by_id.get(table_id)
        return table if table and table.guild_id else None
    table, command = services.tables.in_channel(interaction.channel_id or 0), interaction.command
    if not (table and table.guild_id and interaction.user.id in table.people):
        return None
    if not isinstance(command, app_commands.Command) or is_about_other_table(command):
        return None
    return table if command.qualified_name.split()[0] == table.game.name else None
