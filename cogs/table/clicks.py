"""Handing every click on a table's messages to its handler, by the button's id.

A button that the bot does not know, such as one from an earlier version, shows the game as it is
now. A button of a game that has ended shows how it ended.
"""

import inspect
from collections import Counter

import discord
from discord.ext import commands

from bot.errors import GameOverError, RefusalError, UnknownButtonError
from bot.i18n import _
from cogs.error_handler import handles_errors
from cogs.game_ui.button_ids import TABLE, ButtonId
from cogs.services import Services
from cogs.table.click_handlers import BOARD_HANDLERS, HANDLERS, Click
from cogs.table.features import Features

CLICKS_A_SECOND = 20
"""The limit for each person, so that one who mashes a button cannot use up everyone's requests."""


class Clicks(commands.Cog):
    def __init__(self, services: Services, features: Features) -> None:
        self.services = services
        services.router.add(TABLE, self._click)
        services.router.fallback = self._click
        self._features = features
        self._handlers = {**HANDLERS, **BOARD_HANDLERS, **features.actions}
        self._signatures = {name: inspect.signature(each) for name, each in self._handlers.items()}
        self._second, self._clicks = 0, Counter[int]()

    @handles_errors
    async def _click(self, interaction: discord.Interaction, _rest: str) -> None:
        self._count(interaction.user.id)
        if (button := ButtonId.parse(interaction.custom_id or "")) is None:
            if (table := self.services.tables.in_channel(interaction.channel_id or 0)) is None:
                raise GameOverError
            button = ButtonId(table.id, action="")
        click = Click(self.services, self._features, interaction, button.table_id)
        before = self._progress(button.table_id)
        try:
            await self._handle(click, button)
        except GameOverError:
            await click.show_ending()
        else:
            if self._progress(button.table_id) != before:  # It moved the game on: count afresh.
                self._clicks.pop(interaction.user.id, None)

    async def _handle(self, click: Click, button: ButtonId) -> None:
        try:
            self._require_known(click, button)
            await self._handlers[button.action](click, *button.args)
        except UnknownButtonError:
            await click.show_game()

    def _require_known(self, click: Click, button: ButtonId) -> None:
        """Raise unless a handler takes this action with these arguments, from this message."""
        if click.is_private and button.action in BOARD_HANDLERS:
            raise UnknownButtonError
        try:
            self._signatures[button.action].bind(click, *button.args)
        except (KeyError, TypeError):
            raise UnknownButtonError from None

    def _count(self, user_id: int) -> None:
        if (second := int(self.services.tables.now())) != self._second:
            self._second, self._clicks = second, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > CLICKS_A_SECOND:
            text = _("That is over {count} taps a second. Breathe, then try again.")
            raise RefusalError(text.format(count=CLICKS_A_SECOND))

    def _progress(self, table_id: str) -> object:
        table = self.services.tables.by_id.get(table_id)
        return table and (table.status, len(table.players))
