"""Where commands work, and for whom: on servers that the bot is in, and some also in its DMs."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.errors import RefusalError
from bot.i18n import _
from cogs.people import is_card_moderator, is_manager

INSTALLS = app_commands.AppInstallationType(guild=True, user=False)
IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
"""The default contexts of a command: servers only."""

also_in_dm = app_commands.allowed_contexts(dms=True)
"""The decorator for a top-level command that also works in a DM with the bot."""


def only_for(is_allowed: Callable[[discord.Interaction], bool]) -> dict[Any, Any]:
    return {"is_for": is_allowed}


# Values for a command's `extras`, which say for whom `/help` lists it. A command with none of these
# is listed for every member on a server, and not in DMs.
FOR_ANYONE = only_for(lambda _interaction: True)
FOR_MODERATORS = only_for(is_card_moderator)
FOR_MANAGERS = only_for(is_manager)

OTHER_TABLE = {"other_table": True}
"""The discord.py `extras` for a game's command that is not about the channel's running table.

The reply to such a command, such as `daily`, does not take its language from that table.
"""


def may_use(interaction: discord.Interaction, command: app_commands.Command[Any, ..., Any]) -> bool:
    """True if `/help` should list the command for this user here. It enforces no permission."""
    is_for = command.extras.get("is_for")
    return bool(is_for(interaction) if is_for else interaction.guild_id)


def is_about_other_table(command: app_commands.Command[Any, ..., Any]) -> bool:
    return command.extras.items() >= OTHER_TABLE.items()


def require_bot_present(interaction: discord.Interaction) -> None:
    """Refuse an interaction from a server or chat that the bot is not in.

    A user who has installed the app on their own account can send such an interaction.
    """
    guild_id = interaction.guild_id
    if guild_id is not None and interaction.client.get_guild(guild_id) is None:
        raise RefusalError(
            _("I am not a member of this server. Ask an admin to invite me, or send me a DM.")
        )
    if interaction.context.private_channel:
        raise RefusalError(
            _("I cannot play in this chat. Use a server that I am on, or send me a DM.")
        )
