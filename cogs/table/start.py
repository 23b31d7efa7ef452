"""Building a game's `start` command from its declared options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import app_commands

from cogs.services import Services
from cogs.table.game_ui import AnyGameUI
from cogs.table.opening import open_table
from cogs.table.options import PACE, Computers

Start = Callable[[discord.Interaction, Mapping[str, Any]], Awaitable[None]]


def start_command(ui: AnyGameUI, start: Start) -> app_commands.Command[Any, ..., None]:
    """The command, which calls `start` with the options that were given."""

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await start(interaction, {name: each for name, each in values.items() if each is not None})

    # discord.py reads a command's options from the signature of its callback.
    options, keyword = (*ui.options, PACE), inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY)] + [
        inspect.Parameter(option.name, keyword, default=None, annotation=option.parameter_type())
        for option in options
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app_commands.describe(**{each.name: each.help for each in options})(callback)
    app_commands.choices(**{each.name: each.choices() for each in options if each.choices()})(
        callback
    )
    decorate = app_commands.command(name="start", description=ui.start_help)
    command: app_commands.Command[Any, ..., None] = decorate(callback)
    for option in options:
        if option.suggest:
            command.autocomplete(option.name)(option.suggest)
    return command


async def start(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, given: Mapping[str, Any]
) -> None:
    """Open a table with these options, and the defaults of all others."""
    options = ui.game.options_type()
    for option in ui.options:
        if option.name in given and not isinstance(option, Computers):
            value = await option.from_command(given[option.name], interaction)
            options = option.set(options, value, interaction.user.id)
    computers, pace = given.get(Computers.name), given.get(PACE.name)
    await open_table(services, interaction, ui, options, computers=computers, pace=pace)
