"""`/decks hide`, which keeps a card out of a server's games, including games in progress."""

import asyncio
from dataclasses import replace

import discord

from bot.decks.markdown import card_text
from bot.decks.removed import key_of
from bot.decks.search import find_card
from bot.decks.server_decks import ServerDecks
from bot.i18n import _
from bot.store.decks import StoredDeck
from bot.ui.replies import say
from cogs.channel_context import is_age_restricted
from cogs.moderation import removing
from cogs.people import require_card_moderator
from cogs.services import Services


async def with_games(services: Services, guild_id: int) -> ServerDecks:
    """Return the server's decks, plus one extra deck with the cards of each of its open tables.

    A table may still be using cards that have since been deleted from every deck.
    """
    server_decks = await services.library.server_decks(guild_id)
    mixes = {}
    for table in services.tables.of_guild(guild_id):
        version = table.mix_version or ""
        if deck := services.library.versions.get(version):
            mixes[version] = StoredDeck(deck, table.adult, version)
    return replace(server_decks, own={**server_decks.own, **mixes})


async def hide(
    services: Services, interaction: discord.Interaction, typed: str, *, undo: bool
) -> None:
    guild_id, adult = require_card_moderator(interaction), is_age_restricted(interaction.channel)
    await interaction.response.defer(ephemeral=True, thinking=True)
    server_decks = await with_games(services, guild_id)
    card = await asyncio.to_thread(find_card, server_decks, typed, hidden=undo, adult=adult)
    left: list[str] = []
    if undo:
        await removing.restore(services, guild_id, card)
        if key_of(card) in server_decks.removed.struck:
            text = _("“{card}” can be written again.")
        else:
            text = _("“{card}” is back in play, from the next game on.")
    else:
        await removing.hide(services, guild_id, card)
        left = await removing.apply(services, guild_id)
        # The reply is the same whether or not anyone held the card, so that it reveals no hand.
        text = _(
            "“{card}” is hidden, in the games in progress too. "
            "`/decks hide undo:True` brings it back."
        )
    await say(interaction, "\n".join([text.format(card=card_text(card)), *left]))
