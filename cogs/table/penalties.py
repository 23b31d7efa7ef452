"""Checking that a penalty may be posted, before a lobby shows it.

A *penalty* is a dare that the players agree to. It is typed as one of the table's options.
"""

from contextlib import suppress
from typing import Any

import discord

from bot.errors import RefusalError, TextRefusedError
from bot.games.base import Game
from bot.games.typed_text import Quote
from bot.games.types import O
from cogs.channel_context import ChannelContext
from cogs.server_rules.writing import require_not_removed, require_writer
from cogs.services import Services


def penalty_in(game: Game[O, Any], options: O) -> Quote | None:
    return next(iter(game.typed_text.strikable(options, None)), None) if game.typed_text else None


async def require_allowed(
    services: Services,
    context: ChannelContext,
    penalty: Quote,
    bar: str | None,
    interaction: discord.Interaction | None,
) -> None:
    """Raise `TextRefusedError` if a penalty (a typed dare) may not be posted in the channel.

    That is so if a moderator removed it, typing is off, its author cannot post here, or `bar` (the
    refusal for a barred author) is set. The error quotes the penalty, so that it is not lost.
    """
    place = context.guild_id, context.channel_id
    try:
        require_not_removed(services, context.guild_id, penalty)
        await require_writer(
            services, *place, penalty.proposer or 0, bar=bar, interaction=interaction
        )
    except RefusalError as refusal:
        raise TextRefusedError(refusal, penalty.typed) from None


async def copied(
    services: Services,
    context: ChannelContext,
    game: Game[O, Any],
    options: O,
    interaction: discord.Interaction | None,
) -> O:
    """Return another table's `options` for reuse, dropping a penalty that may not be posted here.

    A penalty is a typed dare. A moderator's bar on its author's typing is ignored, as dropping the
    penalty would reveal who is barred.
    """
    if not (game.typed_text and (penalty := penalty_in(game, options))):
        return options
    if (penalty.proposer or 0) > 0:  # A forgotten person's permissions cannot be checked.
        with suppress(RefusalError):
            await require_allowed(services, context, penalty, None, interaction)
            return options
    return game.typed_text.strike(options, None, penalty.key).options
