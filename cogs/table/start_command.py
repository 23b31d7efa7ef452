"""Building a game's `start` command from its declared options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord
from discord import app_commands

from cogs.table.game_ui import AnyGameUI
from cogs.table.options import PACE, Option

Start = Callable[[discord.Interaction, Mapping[str, Any]], Awaitable[None]]


def start_command(ui: AnyGameUI, start: Start) -> app_commands.Command[Any, ..., None]:
    """The command, which calls `start` with the options that were given."""

    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await start(interaction, {name: each for name, each in values.items() if each is not None})

    # discord.py reads a command's options from the signature of its callback.
    options, keyword = declared(ui).values(), inspect.Parameter.KEYWORD_ONLY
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


def declared(ui: AnyGameUI) -> dict[str, Option]:
    """The options of `start`, by name."""
    return {option.name: option for option in (*ui.options, PACE)}
