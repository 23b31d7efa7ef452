"""Opening a table, and the `start` command that is built from a game's declared options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.errors import RefusalError
from bot.games.base import O
from bot.i18n import _
from bot.tables import seating
from bot.tables.table import Pace
from cogs.channel_context import ChannelContext
from cogs.error_handler import person
from cogs.services import Services
from cogs.table.access import require_access
from cogs.table.game_ui import AnyGameUI, GameUI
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
    """Open a table with these options, and the defaults of all others."""
    options = ui.game.options_type()
    for option in ui.options:
        if option.name in given and not isinstance(option, Computers):
            value = await option.from_command(given[option.name], interaction)
            options = option.set(options, value, interaction.user.id)
    computers, pace = given.get(Computers.name), given.get(PACE.name)
    await open_table(services, interaction, ui, options, computers=computers, pace=pace)


async def open_table(
    services: Services,
    interaction: discord.Interaction,
    ui: GameUI[O, Any, Any],
    options: O,
    *,
    computers: int | None = None,
    pace: str | None = None,
    invited: tuple[int, ...] = (),
) -> None:
    """Open a lobby with the asker as its host, or in a DM, deal them a game at once."""
    assert interaction.channel_id is not None
    tables, opener, guild_id = services.tables, person(interaction), interaction.guild_id
    if not opener.may_use_commands:
        raise RefusalError(seating.needs_commands())
    if guild_id is not None:
        await require_access(interaction, ui)
    elif ui.game.fewest_people > 1:
        raise RefusalError(_("This game takes company. Start it in a channel on a server."))
    context = ChannelContext.of(interaction, services.servers)
    options = await ui.prepare(options, context)
    table = replace(
        tables.lobby(ui.game, options, opener, guild_id, interaction.channel_id),
        pace=Pace(pace or context.settings.pace),
        invited=invited,
        language=context.language,
    )

    if guild_id is not None:
        messages = services.messages
        async with messages.seating(interaction, table), messages.posting_board(interaction, table):
            await tables.open(seating.with_computers(table, computers or 0))
    else:
        table = seating.with_computers(table, computers or ui.game.seats[0] - 1)
        async with services.messages.posting_view(interaction, table):
            await tables.open(seating.deal(table, opener))
