"""A deck as a sheet: `/decks export`, and `/decks remove`, which leaves one as a copy."""

import asyncio

import discord
from discord import ButtonStyle

from bot.decks.files.export import as_csv
from bot.errors import RefusalError
from bot.i18n import _
from bot.messages import render
from bot.messages.layout import Button, File, Layout, Row, Text
from bot.messages.replies import edit_ephemeral, send_ephemeral
from bot.store.decks import StoredDeck
from cogs.channel_context import is_age_restricted
from cogs.decks.button_ids import button_id
from cogs.decks.sizes import counts
from cogs.permissions import require_manager, require_server
from cogs.services import Services


async def _sheet(name: str, stored: StoredDeck) -> Layout:
    file = File(f"{name}.csv", await asyncio.to_thread(as_csv, stored.deck))
    return Layout((Text(f"**{name}** · {counts(stored.deck)}"), file), plain=True)


def _may_show(interaction: discord.Interaction, stored: StoredDeck) -> bool:
    return not stored.adult or is_age_restricted(interaction.channel)


def _terms(interaction: discord.Interaction, stored: StoredDeck) -> str:
    """What a yes to removing a deck is a yes to: these cards, with or without a copy."""
    return f"{stored.digest}-{_may_show(interaction, stored):d}"


async def export(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_server(interaction))
    stored = server_decks.decks[name := server_decks.find(typed)]
    if not _may_show(interaction, stored):
        raise RefusalError(_("I show an adult deck's cards only in an age-restricted channel."))
    await interaction.response.defer(ephemeral=True, thinking=True)
    await send_ephemeral(interaction, await _sheet(name, stored))


async def ask_to_remove(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_manager(interaction))
    if (name := server_decks.find(typed)) not in server_decks.own:
        raise RefusalError(_("That deck comes with me. `/settings decks` can leave it out."))
    stored = server_decks.own[name]
    question = _("Remove **{name}** ({counts})?").format(name=name, counts=counts(stored.deck))
    if _may_show(interaction, stored):
        copy = _("-# You get its sheet as a copy, which can be imported again.")
    else:
        copy = _("⚠️ You get **no copy** here. For one, do this in an age-restricted channel.")
    buttons = (
        Button(
            _("Remove"), button_id("remove", name, _terms(interaction, stored)), ButtonStyle.danger
        ),
        Button(_("Cancel"), button_id("keep")),
    )
    await send_ephemeral(interaction, Layout((Text(question), Text(copy), Row(buttons))))


async def remove(
    services: Services, interaction: discord.Interaction, name: str, terms: str
) -> None:
    """Remove the deck, if it is still as it was when the question was asked."""
    guild_id = require_manager(interaction)
    stored = (await services.library.server_decks(guild_id)).own.get(name)
    if stored is None or _terms(interaction, stored) != terms:
        raise RefusalError(_("That deck has changed since. `/decks list` shows what is saved."))
    await interaction.response.defer()
    if _may_show(interaction, stored):
        # Not by `send_ephemeral`: if the copy cannot be sent, the deck must stay.
        await interaction.followup.send(
            **render.sending(await _sheet(name, stored)), ephemeral=True
        )
    lines = [_("Removed **{name}**. Games in progress keep their cards.").format(name=name)]
    if name in (usual := services.servers[guild_id].decks):
        await services.servers.change(guild_id, decks=tuple(n for n in usual if n != name))
        lines.append(_("-# It is no longer among the decks in `/settings`."))
    await services.library.remove(guild_id, name)
    await edit_ephemeral(interaction, Layout(tuple(map(Text, lines))))
