"""Checks that the asker is on a server, and is a manager or a moderator there."""

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.tables.rights import needs_moderator_text


def require_server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise RefusalError(_("That belongs to a server. Use it in a channel there."))
    return interaction.guild_id


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def is_card_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or is_manager(interaction)


def require_manager(interaction: discord.Interaction) -> int:
    """Refuse anyone without Manage Server. Discord ignores a subcommand's default permissions."""
    guild_id = require_server(interaction)
    if not is_manager(interaction):
        raise RefusalError(_("That needs the **Manage Server** permission. Ask an admin."))
    return guild_id


def require_card_moderator(interaction: discord.Interaction) -> int:
    """Refuse anyone with neither Manage Messages nor Manage Server."""
    guild_id = require_server(interaction)
    if not is_card_moderator(interaction):
        raise RefusalError(needs_moderator_text())
    return guild_id
