"""Changing which decks a server plays when the host names none."""

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.ui.layout import Layout, Text
from bot.ui.replies import edit_private
from cogs.channel_context import ChannelContext
from cogs.people import require_manager
from cogs.services import Services


async def follow_language(services: Services, guild_id: int, before: str, after: str) -> None:
    """If the server's language changed, switch its chosen built-in decks to the new language."""
    if before != after and (chosen := services.servers[guild_id].decks):
        server_decks = await services.library.server_decks(guild_id)
        await services.servers.change(guild_id, decks=server_decks.in_language(chosen, after))


async def add(services: Services, interaction: discord.Interaction, name: str) -> None:
    """Add the imported deck `name` to the decks that the server plays by default, and confirm it.

    This handles a button click, and refuses anyone who is not a server manager.
    """
    guild_id = require_manager(interaction)
    server_decks = await services.library.server_decks(guild_id)
    if name not in server_decks.own:
        raise RefusalError(_("That deck has changed since. `/decks list` shows what is saved."))
    context = ChannelContext.of(interaction, services.servers)
    usual = context.settings.decks or server_decks.usual(context.language)
    await services.servers.change(guild_id, decks=(chosen := tuple(dict.fromkeys((*usual, name)))))
    names = server_decks.defaults(chosen, context.language, adult=True)
    lines = [
        _("The usual decks are now {names}. `/settings` changes that.").format(
            names=", ".join(f"**{each}**" for each in names)
        )
    ]
    if server_decks.own[name].adult:
        lines.append(
            _("-# 🔞 **{name}** is played only in age-restricted channels.").format(name=name)
        )
    await edit_private(interaction, Layout(tuple(map(Text, lines))))
