"""Turning a Discord user into a `Person` or a name."""

import discord

from bot.errors import RefusalError
from bot.tables import seating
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
