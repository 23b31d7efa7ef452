"""Describing decks to users: their size, their content, and what to add if one is too small."""

import asyncio
from collections.abc import Callable, Sequence

from bot.decks import shipped
from bot.decks.model import Deck
from bot.decks.server_decks import OWN, OWN_ADULT, ServerDecks
from bot.i18n import _, language_name, ngettext, spoken
from bot.ui.layout import CHOICES_A_MENU
from cogs.channel_context import ChannelContext


def counts(deck: Deck) -> str:
    prompts = ngettext("{count} prompt", "{count} prompts", len(deck.prompts))
    answers = ngettext("{count} answer", "{count} answers", len(deck.answers))
    return f"{prompts.format(count=len(deck.prompts))}, {answers.format(count=len(deck.answers))}"


async def playable(
    server_decks: ServerDecks,
    names: Sequence[str],
    context: ChannelContext,
    has_enough_cards: Callable[[Deck], bool],
) -> tuple[str, ...]:
    """Return the deck names `names`, plus default decks if those have too few cards for a game.

    The server's default decks are tried first. The bot's are the last resort, even if too small.
    """
    defaults = (
        server_decks.defaults(chosen, context.language, adult=False)
        for chosen in (context.settings.decks, ())
    )
    for more in ((), *defaults):
        mixed = tuple(dict.fromkeys((*more, *names)))
        if has_enough_cards(await asyncio.to_thread(server_decks.mix, mixed)):
            break
    return mixed


def about(name: str) -> str:
    """Return a short description of a deck, or "" if it is an imported one."""
    if name in {OWN, OWN_ADULT}:
        return _("Cards typed on this server")
    if name not in shipped.files():
        return ""
    text = _("{language}, a little rude")
    if name.endswith(shipped.MILD):
        text = _("{language}, nothing rude")
    elif name.endswith(shipped.SECOND):
        text = _("{language}, box 2, a little rude")
    return text.format(language=language_name(shipped.language_of(name)))


def menu_labels(names: Sequence[str], chosen: Sequence[str]) -> dict[str, str]:
    """Return the labels for a menu of decks, by deck name.

    If there are too many, built-in decks in other languages are left out first, and `chosen` last.
    """

    def is_foreign(name: str) -> bool:
        return name in shipped.files() and shipped.language_of(name) != spoken()

    kept = sorted(names, key=lambda name: (name not in chosen, is_foreign(name)))[:CHOICES_A_MENU]
    return {name: " · ".join(filter(None, (name, about(name)))) for name in names if name in kept}
