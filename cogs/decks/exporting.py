"""`/decks export`: a deck as a CSV file."""

import asyncio
from dataclasses import replace

import discord

from bot.decks.files.export import as_csv
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import StoredDeck
from bot.ui.layout import File, Layout, Text
from bot.ui.replies import send_ephemeral
from cogs.channel_context import is_age_restricted
from cogs.decks.describing import counts
from cogs.people import is_manager, require_server
from cogs.services import Services


async def sheet(name: str, stored: StoredDeck) -> Layout:
    file = File(f"{name}.csv", await asyncio.to_thread(as_csv, stored.deck))
    return Layout((Text(f"**{name}** · {counts(stored.deck)}"), file), plain=True)


def may_show(interaction: discord.Interaction, stored: StoredDeck) -> bool:
    return not stored.adult or is_age_restricted(interaction.channel)


async def export(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_server(interaction))
    stored = server_decks.decks[name := server_decks.find(typed)]
    if not may_show(interaction, stored):
        raise RefusalError(_("I show an adult deck's cards only in an age-restricted channel."))
    await interaction.response.defer(ephemeral=True, thinking=True)
    removed = server_decks.removed
    if is_manager(interaction):  # They may import it again, and would lose the hidden cards.
        removed = replace(removed, hidden=())
    deck = await asyncio.to_thread(removed.taken_from, stored.deck)
    await send_ephemeral(interaction, await sheet(name, replace(stored, deck=deck)))
