"""`/decks hide`: keeping a card out of a server's games, those in progress too."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.decks.files.cards import key
from bot.decks.markdown import card_text
from bot.decks.model import Deck
from bot.decks.search import find_card
from bot.decks.server_decks import ServerDecks
from bot.errors import GameOverError, RefusalError
from bot.i18n import _
from bot.moderation import hiding
from bot.store.decks import StoredDeck
from bot.store.errors import StoreError
from bot.tables.table import AnyTable
from bot.ui.replies import say
from cogs.channel_context import is_age_restricted
from cogs.people import require_card_moderator
from cogs.services import Services


def _mixes(services: Services, guild_id: int) -> Iterator[tuple[AnyTable, str, Deck]]:
    """Each of a server's games that has a mix, with its version and its cards."""
    for table in services.tables.of_guild(guild_id):
        version = table.mix_version or ""
        if deck := services.library.versions.get(version):
            yield table, version, deck


async def with_games(services: Services, guild_id: int) -> ServerDecks:
    """The server's decks and its games' mixes, which may hold cards that no deck has any more."""
    server_decks = await services.library.server_decks(guild_id)
    mixes = {v: StoredDeck(deck, table.adult, v) for table, v, deck in _mixes(services, guild_id)}
    return replace(server_decks, own={**server_decks.own, **mixes})


async def hide(
    services: Services, interaction: discord.Interaction, typed: str, *, undo: bool
) -> None:
    guild_id, adult = require_card_moderator(interaction), is_age_restricted(interaction.channel)
    await interaction.response.defer(ephemeral=True, thinking=True)
    server_decks = await with_games(services, guild_id)
    card = await asyncio.to_thread(find_card, server_decks, typed, hidden=undo, adult=adult)
    if undo:
        await services.library.unhide(guild_id, card)
        text = _("“{card}” is back in play, from the next game on.")
    else:
        await services.library.hide(guild_id, card)
        await from_games(services, guild_id, card)
        # The same words whether or not anyone held it, or this would be a way to look into hands.
        text = _(
            "“{card}” is hidden, in the games in progress too. "
            "`/decks hide undo:True` brings it back."
        )
    await say(interaction, text.format(card=card_text(card)))


def _places(deck: Deck, card: str) -> tuple[list[int], list[int]]:
    wanted = key(card)
    prompts = [at for at, prompt in enumerate(deck.prompts) if key(prompt.text) == wanted]
    return prompts, [at for at, answer in enumerate(deck.answers) if key(answer) == wanted]


async def from_games(services: Services, guild_id: int, card: str) -> None:
    """Take a card out of each of a server's games."""
    found: dict[str, tuple[list[int], list[int]]] = {}
    for table, version, deck in _mixes(services, guild_id):
        if version not in found:
            found[version] = await asyncio.to_thread(_places, deck, card)
        prompts, answers = found[version]
        change = partial(hiding.hide, version=version, prompts=prompts, answers=answers)
        try:
            with suppress(GameOverError):
                await services.tables.change(table.id, change)
        except StoreError:
            text = _("My database failed partway, so a game may still have that card. Try again.")
            raise RefusalError(text) from None
