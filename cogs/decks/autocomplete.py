"""Autocomplete for decks and cards."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.decks.library import DeckLibrary
from bot.decks.markdown import plain
from bot.decks.search import LONGEST_CHOICE, MOST_CHOICES, card_value, matches
from bot.decks.server_decks import DEFAULT, ServerDecks, tidy_name
from bot.errors import RefusalError
from bot.store.errors import StoreError
from bot.text import shorten
from cogs.channel_context import is_age_restricted
from cogs.people import require_card_moderator, require_server


async def suggest_decks(
    library: DeckLibrary,
    interaction: discord.Interaction,
    typed: str,
    *,
    adult: bool,
    several: bool,
) -> list[Choice[str]]:
    """Return autocomplete choices for a deck name.

    With `several`, `typed` is a comma-separated list, and each choice is that list plus one deck.
    """
    with suppress(RefusalError, StoreError):
        names = (await library.server_decks(require_server(interaction))).names(adult=adult)
        *listed, last = map(tidy_name, typed.split(",") if several else [typed])
        listed = [name for name in listed if name in names]
        lists = [[*listed, name] for name in names if last in name and name not in listed]
        if several and last in names:
            lists += [[*listed, last, name] for name in names if name not in (*listed, last)]
        if several and not listed and last in DEFAULT:
            lists.append([DEFAULT])
        values = [value for each in lists if len(value := ", ".join(each)) <= LONGEST_CHOICE]
        return [Choice(name=value, value=value) for value in values[:MOST_CHOICES]]
    return []


async def suggest_cards(
    interaction: discord.Interaction, typed: str, decks_of: Callable[[int], Awaitable[ServerDecks]]
) -> list[Choice[str]]:
    with suppress(RefusalError, StoreError):
        server_decks = await decks_of(require_card_moderator(interaction))
        hidden, adult = bool(interaction.namespace.undo), is_age_restricted(interaction.channel)
        cards = await asyncio.to_thread(matches, server_decks, typed, hidden=hidden, adult=adult)
        labels = (shorten(plain(card), LONGEST_CHOICE) for card in cards)
        return [Choice(name=n, value=card_value(c)) for n, c in zip(labels, cards, strict=True)]
    return []
