"""The checks that text typed by a player must pass before the bot posts it in a channel."""

import discord

from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.i18n import _
from bot.moderation.writing import WritingSetting
from cogs.channel_context import writing_setting_in
from cogs.server_rules.channels import Poster, require_may_post
from cogs.services import Services


def require_writing_on(services: Services, guild_id: int | None, bar: str | None) -> None:
    """Refuse if the server has written cards turned off, or if `bar` is set.

    `bar` is the refusal for a person who is barred from writing, or None.
    """
    match writing_setting_in(services.client, services.servers, guild_id):
        case WritingSetting.OFF:
            raise RefusalError(_("An admin has turned written cards off, and penalties too."))
        case WritingSetting.OFF_FOR_AUTOMOD:
            text = _(
                "Written cards and penalties are off here, because AutoMod cannot check them. "
                "An admin can turn them on in `/settings`."
            )
            raise RefusalError(text)
    if bar:
        raise RefusalError(bar)


def require_not_removed(services: Services, guild_id: int | None, quote: Quote) -> None:
    """Raise `RefusalError` if `quote` contains a text that the server's moderators have removed.

    The text is found even if it is split across several typed cards.
    """
    removed = services.library.removals[guild_id]
    if removed.has_sentence(quote.prompt, quote.answers) or removed.has(" ".join(quote.typed)):
        raise RefusalError(_("A moderator has removed those words. Try something else."))


async def require_writer(
    services: Services,
    guild_id: int | None,
    channel_id: int,
    user_id: int,
    *,
    bar: str | None,
    interaction: discord.Interaction | None = None,
) -> Poster:
    """Return the member and channel, if the bot may post this user's just-submitted text there.

    Raises `RefusalError` if the server has typed cards off, the user could not post in the channel
    themselves, or `bar` (the refusal for a user barred from typing) is set.
    """
    require_writing_on(services, guild_id, bar)
    guild = services.client.get_guild(guild_id or 0)
    return await require_may_post(guild, channel_id, user_id, interaction)
