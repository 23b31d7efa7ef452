"""**Share**: posting a view of `/scores` to the channel."""

from collections import deque
from dataclasses import replace

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.messages.layout import Layout, Row, Text
from bot.messages.replies import say, send_public
from bot.text import escape
from cogs.error_handler import name_of

REMEMBERED = 200


class Sharing:
    """Posts views, each once however often its button is tapped."""

    def __init__(self) -> None:
        self._posted: deque[object] = deque(maxlen=REMEMBERED)

    async def post(self, interaction: discord.Interaction, layout: Layout) -> None:
        _require_writer(interaction)
        if not any(isinstance(block, Row) for block in layout.blocks):
            raise RefusalError(_("That is no longer there to share. Run `/scores` again."))
        tap = interaction.message and interaction.message.id, interaction.custom_id
        if tap in self._posted:
            await say(interaction, _("That is in the channel already."))
            return
        self._posted.append(tap)
        by = Text(_("-# Shared by {name}").format(name=escape(name_of(interaction.user))))
        content = (block for block in layout.blocks if not isinstance(block, Row))
        if not await send_public(interaction, replace(layout, blocks=(*content, by))):
            self._posted.remove(tap)
            await say(
                interaction,
                _("Discord did not take that. Try again, unless AutoMod is in the way."),
            )


def _require_writer(interaction: discord.Interaction) -> None:
    """Refuse someone who could not have written in the channel themselves."""
    may = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (may.send_messages_in_threads if in_thread else may.send_messages):
        raise RefusalError(_("You cannot write here, so I cannot share for you. Try elsewhere."))
