"""Where the commands work: on servers that the bot is in, and some of them in its DM."""

import discord
from discord import app_commands

from bot.errors import RefusalError
from bot.i18n import _

INSTALLS = app_commands.AppInstallationType(guild=True, user=False)
IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
"""The contexts of a command that states none."""

also_in_dm = app_commands.allowed_contexts(dms=True)
"""The decorator of a top-level command that works in the bot's DM too."""


def require_bot_present(interaction: discord.Interaction) -> None:
    """Refuse an interaction from where the bot is not, which a user install can send."""
    guild_id = interaction.guild_id
    if guild_id is not None and interaction.client.get_guild(guild_id) is None:
        raise RefusalError(
            _("I am not a member of this server. Ask an admin to invite me, or use my own DM.")
        )
    if interaction.context.private_channel:
        raise RefusalError(
            _("I cannot play in this chat. Use a server that I am on, or my own DM.")
        )
