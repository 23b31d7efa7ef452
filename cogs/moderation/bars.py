"""Temporarily barring a person from writing cards on a server, after a moderator removes their
text.

A manager can lift all of a server's bars from `/settings`.
"""

from collections.abc import Iterable

import discord
from discord import ButtonStyle

from bot.errors import UnknownButtonError
from bot.i18n import _
from bot.moderation import striking
from bot.text import countdown
from bot.ui import replies
from bot.ui.layout import Block, Button, Gap, Layout, Row, Text
from cogs.moderation import removing
from cogs.people import require_manager
from cogs.services import Services

PREFIX = "bars:"


async def bar(services: Services, guild_id: int, person_hashes: Iterable[int]) -> None:
    await services.holds.bar(guild_id, person_hashes)
    for each in services.tables.of_guild(guild_id):
        services.messages.refresh(each.id)


def on_panel(services: Services, guild_id: int) -> list[Block]:
    """Build the `/settings` text that says when everyone barred from writing cards may write again.

    It has a button that lifts the bars, and is [] if there are none. It does not say how many
    people are barred, as that could link two texts to one author.
    """
    if (until := services.holds.last_bar_ends(guild_id)) is None:
        return []
    text = _(
        "Moderators have stopped some people from writing cards. The last of them can write "
        "again {when}."
    )
    lift = Button(_("Let them write"), f"{PREFIX}ask")
    return [Gap(), Text(text.format(when=countdown(until))), Row((lift,)), Gap()]


async def click(services: Services, interaction: discord.Interaction, action: str) -> None:
    guild_id = require_manager(interaction)
    match action:
        case "ask":
            question = _(
                "Let everyone who is barred here write cards again? I cannot say who they are."
            )
            buttons = (
                Button(_("Let them write"), f"{PREFIX}lift", ButtonStyle.danger),
                Button(_("Cancel"), f"{PREFIX}cancel"),
            )
            await replies.send_ephemeral(interaction, Layout((Text(question), Row(buttons))))
        case "lift":
            await services.holds.lift_bars(guild_id)
            for table in services.tables.of_guild(guild_id):
                await removing.amend(services, table.id, striking.lift_bars)
            await replies.edit_private(
                interaction, Layout((Text(_("Everyone can write cards again.")),))
            )
        case "cancel":
            await replies.edit_private(interaction, Layout((Text(_("Nothing was changed.")),)))
        case _:
            raise UnknownButtonError
