"""Routing each click on a table's messages to its handler, by the button's id.

An unknown button, such as one from an earlier version, is answered with the current game, and so is
a move that comes too late. A button of an ended game is answered with how the game ended.
"""

import inspect
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands

from bot.errors import GameOverError, RefusalError, UnknownButtonError
from bot.games.types import StaleMoveError
from bot.i18n import _
from bot.ui import inputs
from cogs.error_handler import handles_errors
from cogs.game_ui.button_ids import TABLE, ButtonId
from cogs.services import Services
from cogs.table.click_handlers import BOARD_HANDLERS, HANDLERS, Click
from cogs.table.features import Features

CLICKS_A_SECOND = 20
"""The most clicks a second from one person, so that nobody can use up the bot's rate limit."""


def _converted(handler: inspect.Signature, texts: tuple[str, ...]) -> list[object]:
    """Convert a button id's arguments to the handler's parameter types.

    Raises if they do not fit.
    """
    handler.bind(None, *texts)
    _click, *types = (each.annotation for each in handler.parameters.values())
    types += types[-1:] * len(texts)  # The last parameter may take any number of them.
    pairs = zip(types, texts, strict=False)
    return [text if kind is handler.empty else kind(text) for kind, text in pairs]


class Clicks(commands.Cog):
    def __init__(self, services: Services, features: Features) -> None:
        self.services = services
        services.router.add(TABLE, self._click)
        services.router.fallback = self._unknown
        self._features = features
        self._handlers = {**HANDLERS, **BOARD_HANDLERS, **features.actions}
        self._signatures = {name: inspect.signature(each) for name, each in self._handlers.items()}
        self._second, self._clicks = 0, Counter[int]()

    @handles_errors
    async def _click(self, interaction: discord.Interaction, _rest: str) -> None:
        self._count(interaction.user.id)
        if (button := ButtonId.parse(inputs.id_of(interaction))) is None:
            raise UnknownButtonError
        click = Click(self.services, self._features, interaction, button.table_id)
        before = self._progress(button.table_id)
        try:
            await self._handle(click, button)
        except GameOverError:
            await click.show_ending()
        else:
            if self._progress(button.table_id) != before:  # The game advanced: reset the count.
                self._clicks.pop(interaction.user.id, None)

    @handles_errors
    async def _unknown(self, interaction: discord.Interaction) -> None:
        """Answer an unknown button that names no table: show the channel's game, or else refuse."""
        if (table := self.services.tables.in_channel(interaction.channel_id or 0)) is None:
            raise RefusalError(_("That button is out of date. `/help` shows what I can do now."))
        await Click(self.services, self._features, interaction, table.id).show_game(in_place=False)

    async def _handle(self, click: Click, button: ButtonId) -> None:
        try:
            await self._bound_handler(click, button)()
        except (UnknownButtonError, StaleMoveError):
            await click.show_game()

    def _bound_handler(self, click: Click, button: ButtonId) -> Callable[[], Awaitable[None]]:
        """Return the button's handler, bound to its arguments.

        Raises `UnknownButtonError` if there is no such handler for this message and these
        arguments.
        """
        if click.is_private and button.action in BOARD_HANDLERS:
            raise UnknownButtonError
        try:
            args = _converted(self._signatures[button.action], button.args)
        except (KeyError, TypeError, ValueError):
            raise UnknownButtonError from None
        return partial(self._handlers[button.action], click, *args)

    def _count(self, user_id: int) -> None:
        if (second := int(self.services.tables.now())) != self._second:
            self._second, self._clicks = second, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > CLICKS_A_SECOND:
            text = _("That is over {count} taps a second. Wait a moment, then try again.")
            raise RefusalError(text.format(count=CLICKS_A_SECOND))

    def _progress(self, table_id: str) -> object:
        table = self.services.tables.by_id.get(table_id)
        return table and (table.status, len(table.players))
