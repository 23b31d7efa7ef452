"""The daily hand's additions to tables: its own replies to clicks, and a button that offers it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import ButtonStyle

from bot.daily import rules
from bot.daily.rules import Daily
from bot.tables.table import AnyTable
from bot.ui.layout import Button
from bot.ui.replies import edit_private
from cogs.daily.layouts import finish_button, play_button
from cogs.daily.playing import DailyHands, hand_layout, note_player
from cogs.services import Services
from cogs.table.features import Feature, KindUI


def _day(table: AnyTable) -> int:
    assert isinstance(table.kind, Daily)
    return table.kind.day


class DailyUI(KindUI):
    kind = Daily

    def buttons_to_open(self, table: AnyTable) -> list[Button]:
        return [finish_button(_day(table))]

    @asynccontextmanager
    async def updating(
        self, services: Services, interaction: discord.Interaction, table: AnyTable
    ) -> AsyncIterator[None]:
        await note_player(services, interaction, _day(table))
        yield
        await edit_private(interaction, await hand_layout(services, interaction, _day(table)))

    async def show_ending(
        self, services: Services, interaction: discord.Interaction, table_id: str
    ) -> None:
        day = _day(services.tables.by_id[table_id])
        await edit_private(interaction, await hand_layout(services, interaction, day))


def _buttons(table: AnyTable) -> list[Button]:
    """Return a button that opens the daily hand, if a solo game has ended with a result.

    Return [] for any other table, or if its game has no `solitaire` support.
    """
    has_finished = table.ending and table.result and table.is_solo
    return [play_button(ButtonStyle.secondary)] if has_finished and table.game.solitaire else []


DAILY_HAND = Feature(rules.record, cog=DailyHands, kind_ui=DailyUI(), buttons=_buttons)
