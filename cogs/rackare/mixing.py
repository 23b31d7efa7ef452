"""Combining the decks chosen in a Rackare lobby into the one deck that the game is dealt from."""

from dataclasses import replace

from bot.decks.library import DeckLibrary
from bot.errors import RefusalError
from bot.games.rackare.game import Rackare
from bot.games.rackare.types import Options
from bot.i18n import _
from cogs.channel_context import ChannelContext
from cogs.decks.describing import playable


async def mix_decks(
    library: DeckLibrary, game: Rackare, options: Options, context: ChannelContext
) -> Options:
    """Return the options updated with one deck that combines the chosen decks' current cards.

    Also loads which of the cards the server has seen. A deck that no longer exists is skipped.
    Raises `RefusalError` if the cards are too few, or an adult deck is not allowed in the channel.
    """
    assert context.guild_id is not None
    server_decks = await library.server_decks(context.guild_id)
    allowed = context.age_restricted
    names = tuple(name for name in options.decks if name in server_decks.decks)
    names = names or server_decks.defaults(context.settings.decks, context.language, adult=allowed)
    adult = [name for name in names if server_decks.decks[name].adult]
    if adult and not allowed:
        text = _("**{name}** is an adult deck. Play it in an age-restricted channel.")
        raise RefusalError(text.format(name=adult[0]))
    version = await library.mix(server_decks, names)
    if not game.decks.has_enough_cards(library.versions[version]):
        mixed = await playable(server_decks, names, context, game.decks.has_enough_cards)
        text = _("These decks have too few cards for a game. Add more: `decks:{decks}`.")
        raise RefusalError(text.format(decks=",".join(mixed)))
    options = options if version == options.deck else game.decks.options_after_deal(options)
    return replace(
        options,
        deck=version,
        memory=await library.memory(context.guild_id, version, options.memory),
        mixed=names,
        on_offer=server_decks.names(adult=allowed),
        adult=bool(adult),
    )
