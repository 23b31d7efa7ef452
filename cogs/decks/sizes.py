"""How many cards a deck has, and what to mix it with if they are too few for a game."""

import asyncio
from collections.abc import Callable, Sequence

from bot.decks.model import Deck
from bot.decks.server_decks import ServerDecks
from bot.i18n import ngettext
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
    """These decks, and if they are too small, the server's defaults or else the bot's with them."""
    defaults = (
        server_decks.defaults(chosen, context.language, adult=False)
        for chosen in (context.settings.decks, ())
    )
    for more in ((), *defaults):
        mixed = tuple(dict.fromkeys((*more, *names)))
        if has_enough_cards(await asyncio.to_thread(server_decks.mix, mixed)):
            break
    return mixed
