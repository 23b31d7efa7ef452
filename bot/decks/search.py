"""Finding one of a server's cards from what was typed or picked in a command."""

from bot.decks.files.cards import key
from bot.decks.removed import key_of
from bot.decks.server_decks import ServerDecks
from bot.errors import RefusalError
from bot.i18n import _
from bot.store.decks import digest
from bot.text import length

MOST_CHOICES, LONGEST_CHOICE = 25, 100
"""How many choices Discord's autocomplete shows, and how long each may be."""


def card_value(card: str) -> str:
    """Return a card's value for an autocomplete choice: its text, or a hash if that is too long."""
    return card if length(card) <= LONGEST_CHOICE else digest(card.encode())


def matches(server_decks: ServerDecks, typed: str, *, hidden: bool, adult: bool) -> list[str]:
    """Return the server's cards that contain `typed`, up to autocomplete's limit.

    With `hidden`, search only the cards that moderators have hidden, and otherwise only those that
    are not removed. Adult decks are searched only if `adult` is True.
    """
    if not hidden:
        return server_decks.search(typed, MOST_CHOICES, adult=adult)
    wanted = typed.casefold().strip()
    found = [card for card in server_decks.removed.hidden if wanted in card.casefold()]
    if not adult:
        for_all_ages = set(server_decks.cards(adult=False))
        found = [card for card in found if card in for_all_ages]
    return found[:MOST_CHOICES]


def find_card(server_decks: ServerDecks, typed: str, *, hidden: bool, adult: bool) -> str:
    """Return the card that `typed` matches exactly, or else the only card that contains it.

    Refuse if none or several match. With `hidden`, look among the removed cards instead.
    """
    if hidden and key_of(typed) in server_decks.removed.struck:
        return typed
    wanted = key(typed)
    for card in server_decks.removed.hidden if hidden else server_decks.cards(adult=adult):
        if key(card) == wanted or card_value(card) == typed:
            return card
    found = matches(server_decks, typed, hidden=hidden, adult=adult)
    if len(found) == 1:
        return found[0]
    if found:
        raise RefusalError(_("Several cards have those words. Pick one from the list as you type."))
    raise RefusalError(
        _("I cannot find that card. Type a few of its words, and pick from the list.")
    )
