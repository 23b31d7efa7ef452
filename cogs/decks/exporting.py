"""`/decks export`, which sends a deck as CSV. The file is also sent before a deck is deleted."""

import asyncio
from dataclasses import replace

import discord

from bot.decks.files.export import as_csv
from bot.decks.model import Deck
from bot.decks.server_decks import ServerDecks
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import StoredDeck
from bot.ui import render
from bot.ui.layout import File, Layout, Text
from bot.ui.replies import send_ephemeral
from cogs.channel_context import is_age_restricted
from cogs.decks.describing import counts
from cogs.people import is_manager, require_server
from cogs.services import Services


async def visible_cards(
    interaction: discord.Interaction, server_decks: ServerDecks, name: str
) -> Deck:
    """Return the deck to export, without the cards that moderators have deleted or hidden.

    Hiding is reversible, so a user with Manage Server does get the hidden cards. Importing the file
    again then does not lose them.
    """
    removed = server_decks.removed
    removed = replace(removed, hidden=()) if is_manager(interaction) else removed
    return await asyncio.to_thread(removed.taken_from, server_decks.decks[name].deck)


async def _sheet(interaction: discord.Interaction, server_decks: ServerDecks, name: str) -> Layout:
    deck = await visible_cards(interaction, server_decks, name)
    file = File(f"{name}.csv", await asyncio.to_thread(as_csv, deck))
    return Layout((Text(f"**{name}** · {counts(deck)}"), file), plain=True)


def may_show(interaction: discord.Interaction, stored: StoredDeck) -> bool:
    return not stored.adult or is_age_restricted(interaction.channel)


async def export(services: Services, interaction: discord.Interaction, typed: str) -> None:
    server_decks = await services.library.server_decks(require_server(interaction))
    stored = server_decks.decks[name := server_decks.find(typed)]
    if not may_show(interaction, stored):
        raise RefusalError(_("I show an adult deck's cards only in an age-restricted channel."))
    await interaction.response.defer(ephemeral=True, thinking=True)
    await send_ephemeral(interaction, await _sheet(interaction, server_decks, name))


def promise_of_copy(interaction: discord.Interaction, stored: StoredDeck) -> Text:
    """Return the line that tells someone about to delete a deck whether they will get it as CSV.

    They get no copy of an adult deck outside an age-restricted channel.
    """
    if may_show(interaction, stored):
        return Text(_("-# You get its sheet as a copy, which can be imported again."))
    return Text(_("⚠️ You get **no copy** here. For one, do this in an age-restricted channel."))


async def send_copy(interaction: discord.Interaction, server_decks: ServerDecks, name: str) -> None:
    """Send the CSV of a deck that is about to be removed or replaced, if it may be shown here.

    If sending fails this raises, so that the caller keeps the deck.
    """
    if may_show(interaction, server_decks.own[name]):
        sheet = await _sheet(interaction, server_decks, name)
        await interaction.followup.send(**render.send_arguments(sheet), ephemeral=True)
