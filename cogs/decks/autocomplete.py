"""Autocomplete for decks and cards."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.decks.files.cards import key
from bot.decks.library import DeckLibrary
from bot.decks.markdown import plain
from bot.decks.server_decks import DEFAULT, ServerDecks, tidy_name
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import digest
from bot.store.errors import StoreError
from bot.text import length, shorten
from cogs.channel_context import is_age_restricted
from cogs.people import require_card_moderator, require_server

MOST = 25
LONGEST = 100


async def suggest_decks(
    library: DeckLibrary,
    interaction: discord.Interaction,
    typed: str,
    *,
    adult: bool,
    several: bool,
) -> list[Choice[str]]:
    """The decks that match. With `several`, each is the list so far with one more deck on it."""
    with suppress(RefusalError, StoreError):
        names = (await library.server_decks(require_server(interaction))).names(adult=adult)
        *listed, last = map(tidy_name, typed.split(",") if several else [typed])
        listed = [name for name in listed if name in names]
        lists = [[*listed, name] for name in names if last in name and name not in listed]
        if several and last in names:
            lists += [[*listed, last, name] for name in names if name not in (*listed, last)]
        if several and not listed and last in DEFAULT:
            lists.append([DEFAULT])
        values = [value for each in lists if len(value := ", ".join(each)) <= LONGEST]
        return [Choice(name=value, value=value) for value in values[:MOST]]
    return []


def _value(card: str) -> str:
    """The value by which a command names a card: its text, or a hash if that is too long."""
    return card if length(card) <= LONGEST else digest(card.encode())


def _matches(server_decks: ServerDecks, typed: str, *, hidden: bool, adult: bool) -> list[str]:
    if not hidden:
        return server_decks.search(typed, MOST, adult=adult)
    found = [card for card in server_decks.hidden if typed.casefold().strip() in card.casefold()]
    if not adult:
        for_all_ages = set(server_decks.cards(adult=False))
        found = [card for card in found if card in for_all_ages]
    return found[:MOST]


async def suggest_cards(
    interaction: discord.Interaction, typed: str, decks_of: Callable[[int], Awaitable[ServerDecks]]
) -> list[Choice[str]]:
    with suppress(RefusalError, StoreError):
        server_decks = await decks_of(require_card_moderator(interaction))
        hidden, adult = bool(interaction.namespace.undo), is_age_restricted(interaction.channel)
        cards = await asyncio.to_thread(_matches, server_decks, typed, hidden=hidden, adult=adult)
        labels = (shorten(plain(card), LONGEST) for card in cards)
        return [Choice(name=n, value=_value(c)) for n, c in zip(labels, cards, strict=True)]
    return []


def find_card(server_decks: ServerDecks, typed: str, *, hidden: bool, adult: bool) -> str:
    """The card that was picked, or typed whole, or the only one that holds what was typed."""
    wanted = key(typed)
    for card in server_decks.hidden if hidden else server_decks.cards(adult=adult):
        if key(card) == wanted or _value(card) == typed:
            return card
    found = _matches(server_decks, typed, hidden=hidden, adult=adult)
    if len(found) == 1:
        return found[0]
    if found:
        raise RefusalError(_("Several cards have those words. Pick one from the list as you type."))
    raise RefusalError(_("I find no such card. Type a few of its words, and pick from the list."))
