"""The **Share** button, which posts a private reply, such as `/scores`, to the channel."""

from dataclasses import replace

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.moderation.limits import POSTS, SHARES
from bot.text import escape_name
from bot.ui.layout import Layout, Row, Text
from bot.ui.replies import send_public
from cogs.people import name_of
from cogs.server_rules.channels import require_asker_may_post
from cogs.services import Services


def signed(interaction: discord.Interaction, layout: Layout) -> Layout:
    """Return a `/scores` layout for posting publicly: its buttons become a "Shared by" line.

    If the layout has no buttons, refuse, and tell the user to run `/scores` again.
    """
    if not any(isinstance(block, Row) for block in layout.blocks):
        raise RefusalError(_("That is too old to share. Run `/scores` again."))
    by = Text(_("-# Shared by {name}").format(name=escape_name(name_of(interaction.user))))
    content = (block for block in layout.blocks if not isinstance(block, Row))
    return replace(layout, blocks=(*content, by))


async def share(
    services: Services, interaction: discord.Interaction, layout: Layout, subject: object
) -> int:
    """Post a layout publicly for the user, and return the message's id.

    Refuses if the same `subject` has already been shared in this channel, or the user posts too
    often.
    """
    guild_id, limits = interaction.guild_id, services.limits
    if guild_id is not None:
        require_asker_may_post(interaction)
    async with (
        limits.counting(SHARES, guild_id, (interaction.channel_id, subject)),
        limits.counting(POSTS, guild_id, interaction.user.id),
    ):
        if (message_id := await send_public(interaction, layout)) is None:
            text = _("Discord did not let me post that. Try again.")
            raise RefusalError(text)
    return message_id
