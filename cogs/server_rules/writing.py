"""The one check of typed text: may this person's words be posted in this channel?"""

import discord

from bot.errors import RefusalError
from bot.games.typed_text import Quote
from bot.i18n import _
from bot.moderation.writing import Typing
from cogs.channel_context import typing_in
from cogs.server_rules.channels import Poster, require_may_post
from cogs.services import Services


def require_typing_on(services: Services, guild_id: int | None, bar: str | None) -> None:
    """Refuse where typing is off, or with `bar`, which says why this person may not type."""
    match typing_in(services.client, services.servers, guild_id):
        case Typing.OFF:
            raise RefusalError(_("An admin has turned written cards off, and penalties too."))
        case Typing.OFF_FOR_AUTOMOD:
            text = _(
                "Written cards and penalties are off here, because AutoMod cannot check them. "
                "An admin can turn them on in `/settings`."
            )
            raise RefusalError(text)
    if bar:
        raise RefusalError(bar)


def require_not_removed(services: Services, guild_id: int | None, quote: Quote) -> None:
    """Refuse a sentence with a removed text, even one that is split over its blanks."""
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
    """Refuse a user whose words the bot may not post in a channel. Ask as the words are sent."""
    require_typing_on(services, guild_id, bar)
    guild = services.client.get_guild(guild_id or 0)
    return await require_may_post(guild, channel_id, user_id, interaction)
