"""The user behind an interaction: their name, and whether they may play, moderate or manage."""

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.moderation.holds import Holds
from bot.tables import seating
from bot.tables.rights import needs_moderator_text, require_not_forgotten
from bot.tables.table import Person
from bot.text import visible


def person(interaction: discord.Interaction, holds: Holds) -> Person:
    user, may, in_server = interaction.user, interaction.permissions, bool(interaction.guild_id)
    return Person(
        user.id,
        name_of(user),
        moderates=in_server and may.manage_messages,
        may_use_commands=may.use_application_commands or not in_server,
        username=user.name,
        hash=holds.hash_of(user.id),
        forgotten_until=holds.forgotten_until(user.id),
    )


def name_of(user: discord.abc.User) -> str:
    return visible(user.display_name).strip() or user.name


def require_player(interaction: discord.Interaction, holds: Holds) -> Person:
    """Return the interaction's user as a `Person`, or refuse if they may not play here.

    They may not if they lack permission to use commands, or if `holds` (the temporary blocks on
    users) says that they have just had their data erased.
    """
    asker = person(interaction, holds)
    require_not_forgotten(asker)
    if not asker.may_use_commands:
        raise RefusalError(seating.needs_commands_text())
    return asker


def require_server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise RefusalError(_("That only works on a server. Use it in a channel there."))
    return interaction.guild_id


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def is_card_moderator(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or is_manager(interaction)


def require_manager(interaction: discord.Interaction) -> int:
    """Refuse anyone without Manage Server, and return the server's id.

    The bot must check this itself, as Discord ignores a subcommand's default permissions.
    """
    guild_id = require_server(interaction)
    if not is_manager(interaction):
        raise RefusalError(_("That needs the **Manage Server** permission. Ask an admin."))
    return guild_id


def require_card_moderator(interaction: discord.Interaction) -> int:
    """Return the server's id if the user has Manage Messages or Manage Server, or else refuse."""
    guild_id = require_server(interaction)
    if not is_card_moderator(interaction):
        raise RefusalError(needs_moderator_text())
    return guild_id
