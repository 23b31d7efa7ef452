"""Where the commands work, and for whom: on servers that the bot is in, and some in its DM."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.errors import RefusalError
from bot.i18n import _
from cogs.people import is_card_moderator, is_manager

INSTALLS = app_commands.AppInstallationType(guild=True, user=False)
IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
"""The contexts of a command that states none."""

also_in_dm = app_commands.allowed_contexts(dms=True)
"""The decorator of a top-level command that works in the bot's DM too."""


def only_for(is_allowed: Callable[[discord.Interaction], bool]) -> dict[Any, Any]:
    return {"is_for": is_allowed}


# The `extras` of a command that is not for every member of a server, and nobody else.
FOR_ANYONE = only_for(lambda _interaction: True)
FOR_MODERATORS = only_for(is_card_moderator)
FOR_MANAGERS = only_for(is_manager)

OTHER_TABLE = {"other_table": True}
"""The `extras` of a game's command that has nothing to do with the channel's table."""


def may_use(interaction: discord.Interaction, command: app_commands.Command[Any, ..., Any]) -> bool:
    """Whether `/help` lists a command for this person here. Each checks for itself as it runs."""
    is_for = command.extras.get("is_for")
    return bool(is_for(interaction) if is_for else interaction.guild_id)


def is_about_other_table(command: app_commands.Command[Any, ..., Any]) -> bool:
    return command.extras.items() >= OTHER_TABLE.items()


def require_bot_present(interaction: discord.Interaction) -> None:
    """Refuse an interaction from where the bot is not, which a user install can send."""
    guild_id = interaction.guild_id
    if guild_id is not None and interaction.client.get_guild(guild_id) is None:
        raise RefusalError(
            _("I am not a member of this server. Ask an admin to invite me, or send me a DM.")
        )
    if interaction.context.private_channel:
        raise RefusalError(
            _("I cannot play in this chat. Use a server that I am on, or send me a DM.")
        )
