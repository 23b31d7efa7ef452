"""Checking a penalty, which is typed text in a table's options, before a lobby shows it."""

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
    """Refuse a penalty that its proposer may not have posted in the channel, and hand it back."""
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
    """Another table's options, without their penalty if that may no longer be posted.

    A bar on its proposer does not count. The penalty's going would show everyone who is barred.
    """
    if not (game.typed_text and (penalty := penalty_in(game, options))):
        return options
    if (penalty.proposer or 0) > 0:  # A forgotten person cannot be asked about.
        with suppress(RefusalError):
            await require_allowed(services, context, penalty, None, interaction)
            return options
    return game.typed_text.strike(options, None, penalty.key).options
