"""The **Review** button, which shows a solo player an analysis of their last round."""

import asyncio

import discord

from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import _
from bot.tables.table import Table
from bot.ui.layout import Button, Layout
from bot.ui.replies import send_ephemeral
from cogs.game_ui.button_ids import Action, button_id
from cogs.services import Services


def buttons(table: Table[O, S]) -> list[Button]:
    """A list with the **Review** button if the table has a round to review, or an empty list."""
    number = table.reviewable_round
    return [Button(_("Review"), button_id(table.id, Action.REVIEW, number))] if number else []


async def show(
    services: Services, interaction: discord.Interaction, table_id: str, number: int
) -> None:
    table = services.tables.by_id.get(table_id)
    if table is None or table.game.solitaire is None or table.reviewable_round != number:
        raise RefusalError(_("I can review only the last hand, and only for a day after the game."))
    if (seat := table.people.get(interaction.user.id)) is None:
        raise RefusalError(_("Only the person who played the hand can review it."))
    ui = services.uis[table.game.name]
    found = await asyncio.to_thread(table.game.solitaire.review, table.state, seat)
    blocks = ui.review(table.game.public(table.state), found)
    await send_ephemeral(interaction, Layout(tuple(blocks), ui.accent))
