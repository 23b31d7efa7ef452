"""`/help`: what to try first, and a list of every command that the user may use."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.errors import UnknownButtonError
from bot.i18n import N_, _
from bot.ui import inputs, replies
from bot.ui.layout import Block, Button, Gap, Layout, Menu, Text, rows
from cogs.admin import settings_panel
from cogs.command_scope import FOR_ANYONE, also_in_dm, may_use
from cogs.daily.layouts import play_button
from cogs.daily_prompt import buttons as daily_prompt
from cogs.error_handler import handles_errors
from cogs.game_ui.button_ids import start_button
from cogs.people import is_manager
from cogs.services import Services

PREFIX = "help:"
MENU = f"{PREFIX}commands"
OVERVIEW = "overview"

Command = app_commands.Command[Any, ..., Any]


def introduction() -> str:
    return _("I am Rackbot. I deal the cards and keep the score.")


def game_buttons(services: Services, *, in_server: bool) -> list[Button]:
    uis = (ui for ui in services.uis.values() if in_server or ui.game.fewest_people == 1)
    return [start_button(ui.title, ui.game.name) for ui in uis]


class Help(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(PREFIX, self._pick)

    @app_commands.command(description=N_("What Rackbot is, and how to start"), extras=FOR_ANYONE)
    @also_in_dm
    @handles_errors
    async def help(self, interaction: discord.Interaction) -> None:
        await replies.send_ephemeral(interaction, self._page(interaction, OVERVIEW))

    @handles_errors
    async def _pick(self, interaction: discord.Interaction, _menu: str) -> None:
        if interaction.custom_id != MENU:
            raise UnknownButtonError
        page = self._page(interaction, inputs.selected(interaction))
        await replies.edit_private(interaction, page)

    def _page(self, interaction: discord.Interaction, name: str) -> Layout:
        """Build the help page for the command group `name`, or the overview if there is none."""
        assert isinstance(interaction.client, commands.Bot | commands.AutoShardedBot)
        groups: dict[str, list[Command]] = {}
        for command in interaction.client.tree.walk_commands():
            if isinstance(command, app_commands.Command) and may_use(interaction, command):
                groups.setdefault(command.qualified_name.split()[0], []).append(command)
        usable = {each.qualified_name: each for group in groups.values() for each in group}
        if name in groups:
            blocks: list[Block] = [Text(f"### /{name}"), *map(_line, groups[name])]
        else:
            blocks = self._overview(interaction, usable)
        pages = [(group, f"/{group}") for group, found in groups.items() if found[0].parent]
        back = [(OVERVIEW, _("Back to the start"))] if name in groups else []
        menu = Menu(MENU, (*pages, *back), (), placeholder=_("Every command…"))
        return Layout((*blocks, menu))

    def _overview(
        self, interaction: discord.Interaction, usable: dict[str, Command]
    ) -> list[Block]:
        def lines(*names: str) -> list[Block]:
            return [_line(usable[name]) for name in names if name in usable]

        blocks: list[Block] = [Text(introduction())]
        for game, ui in self.services.uis.items():
            blocks += [Gap(), Text(ui.blurb())]
            if f"{game} start" in usable:
                text = _("-# `/{game} start` opens a table, and `/{game} rules` explains it.")
            else:
                text = _("-# It is played on a server. `/{game} rules` explains it.")
            blocks.append(Text(text.format(game=game)))
        buttons = game_buttons(self.services, in_server=interaction.guild_id is not None)
        if interaction.guild_id:
            blocks += [Gap(), Text(daily_prompt.blurb())]
            buttons.append(daily_prompt.open_button())
        blocks += [*rows(*buttons, play_button(ButtonStyle.secondary), width=2), Gap()]
        blocks += lines("scores leaderboard", "decks add", "scores forget-me")
        if is_manager(interaction):
            blocks += [
                *lines("decks import", "settings", "status"),
                *rows(settings_panel.open_button()),
            ]
        return blocks


def _line(command: Command) -> Text:
    return Text(f"`/{command.qualified_name}` {_(command.description)}")
