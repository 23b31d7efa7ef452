"""The ways to start or join a game: the `start` and `join` commands, and the start button."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.errors import NoRoomError
from bot.i18n import _
from bot.tables.manager import channel_taken_text
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.button_ids import START
from cogs.game_ui.table_view import TableView
from cogs.refusals import RefusalWithButtonsError
from cogs.services import Services
from cogs.table.opening import Setup, open_table
from cogs.table.request import Request

StartHandler = Callable[[discord.Interaction, Mapping[str, Any]], Awaitable[None]]


def start_command(ui: AnyGameUI, handler: StartHandler) -> app_commands.Command[Any, ..., None]:
    """Build the `start` command, which calls `handler` with the options that were given."""

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await handler(
            interaction, {name: each for name, each in values.items() if each is not None}
        )

    # discord.py reads a command's options from the signature of its callback.
    options, keyword = ui.start_options.values(), inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)] + [
        inspect.Parameter(option.name, keyword, default=None, annotation=option.parameter_type())
        for option in options
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app_commands.describe(**{each.name: each.help for each in options})(callback)
    choices = {each.name: each.choices() for each in options if each.choices()}
    app_commands.choices(**choices)(callback)
    decorate = app_commands.command(name="start", description=ui.start_help)
    command: app_commands.Command[Any, ..., None] = decorate(callback)
    for option in options:
        if option.suggest:
            command.autocomplete(option.name)(option.suggest)
    return command


async def start(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, given: Mapping[str, Any]
) -> None:
    """Open a table with the `given` command options, and defaults for the rest."""
    options = ui.start_options
    values = {name: await options[name].from_command(given[name], interaction) for name in given}
    try:
        await open_table(
            services, interaction, ui, Setup.of_values(ui, values, interaction.user.id)
        )
    except NoRoomError as error:
        error.options = {name: options[name].markdown(value) for name, value in values.items()}
        raise


async def join_or_start(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI
) -> None:
    """Seat the user at the channel's table of this game, or else open one.

    If a different game has been dealt in this server channel, refuse even if that game is idle.
    (`start` would end an idle game and take its place.)
    """
    table = services.tables.in_channel(interaction.channel_id or 0)
    if table and table.game is ui.game:
        if table.state is not None and table.seat_of(interaction.user.id) is not None:
            raise RefusalWithButtonsError(
                _("You already have a seat."), TableView.of(table).my_cards()
            )
        await Request(services, interaction, table.id).take_seat()
    elif table and table.guild_id and table.state is not None:
        raise NoRoomError(channel_taken_text(), ui.game.name)
    else:
        await start(services, interaction, ui, {})


class StartButtons(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(START, self._click)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, game: str) -> None:
        await join_or_start(self.services, interaction, self.services.ui_named(game))
