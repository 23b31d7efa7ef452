"""**Share**: posting a private view to the channel."""

from dataclasses import replace

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.text import escape_name
from bot.ui.layout import Layout, Row, Text
from bot.ui.replies import send_public
from cogs.people import name_of
from cogs.taps import Taps


def signed(interaction: discord.Interaction, layout: Layout) -> Layout:
    """A view of `/scores` with no buttons, and with the name of whoever shares it."""
    if not any(isinstance(block, Row) for block in layout.blocks):
        raise RefusalError(_("That is no longer there to share. Run `/scores` again."))
    by = Text(_("-# Shared by {name}").format(name=escape_name(name_of(interaction.user))))
    content = (block for block in layout.blocks if not isinstance(block, Row))
    return replace(layout, blocks=(*content, by))


class Sharing:
    """Posts layouts, each once however often its button is tapped."""

    def __init__(self) -> None:
        self._taps = Taps()

    async def post(self, interaction: discord.Interaction, layout: Layout) -> None:
        if interaction.guild_id is not None:
            _require_send_permission(interaction)
        with self._taps.once(interaction, _("That is in the channel already.")):
            if not await send_public(interaction, layout):
                text = _("Discord did not take that. Try again, unless AutoMod is in the way.")
                raise RefusalError(text)


def _require_send_permission(interaction: discord.Interaction) -> None:
    """Refuse someone who could not have written in the channel themselves."""
    may = interaction.permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    if not (may.send_messages_in_threads if in_thread else may.send_messages):
        raise RefusalError(_("You cannot write here, so I cannot share for you. Try elsewhere."))
