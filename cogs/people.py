"""Who is asking: their name, and whether they may play, moderate or manage where they ask."""

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.tables import seating
from bot.tables.rights import needs_moderator_text
from bot.tables.table import Person
from bot.text import visible


def person(interaction: discord.Interaction) -> Person:
    user, may = interaction.user, interaction.permissions
    if interaction.guild_id is None:
        return Person(user.id, name_of(user), username=user.name)
    return Person(
        user.id, name_of(user), may.manage_messages, may.use_application_commands, user.name
    )


def name_of(user: discord.abc.User) -> str:
    return visible(user.display_name).strip() or user.name


def require_player(interaction: discord.Interaction) -> Person:
    """The asker, who must be allowed to play here."""
    asker = person(interaction)
    if not asker.may_use_commands:
        raise RefusalError(seating.needs_commands_text())
    return asker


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
