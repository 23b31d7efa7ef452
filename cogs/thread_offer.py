"""A refusal for lack of room, with **In a thread**, or else with what to do by hand.

Nothing is stored for it. The button's id names the table to copy, and the options that were given
to `start` are read back from the message.
"""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.errors import NoRoomError, RefusalError
from bot.i18n import _
from bot.ui import inputs
from bot.ui.layout import Button, Layout, Text, rows
from cogs.access import thread_parent
from cogs.game_ui.base import AnyGameUI

PREFIX = "thread:"
LIKE, REMATCH = "like", "rematch"


def refusal(
    interaction: discord.Interaction, ui: AnyGameUI, error: NoRoomError, here: Sequence[Button]
) -> Layout:
    """The refusal, led by the buttons that let the asker play `here` instead."""
    why = Text(str(error))
    if interaction.guild_id is None:
        return Layout((why,), plain=True)
    try:
        thread_parent(interaction, ui, f"/{error.game} start")
    except RefusalError as by_hand:
        return Layout((why, Text(str(by_hand)), *rows(*here)), plain=True)
    parts = [error.game]
    if error.rematch_of:
        parts += [REMATCH, error.rematch_of]
    elif error.full_table:
        parts += [LIKE, error.full_table]
    offer = Text(_("You can have a table for {title} in a thread.").format(title=ui.title))
    options = (Text(f"> {name}: {value}") for name, value in error.options.items() if value)
    style = ButtonStyle.secondary if here else ButtonStyle.primary
    button = Button(_("In a thread"), PREFIX + ":".join(parts), style)
    return Layout((why, offer, *options, *rows(*here, button)))


def quoted_options(interaction: discord.Interaction) -> dict[str, str]:
    """The options in the refusal that was clicked."""
    parts = (line.partition(": ") for line in inputs.quoted_lines(interaction))
    return {name: value for name, _colon, value in parts}
