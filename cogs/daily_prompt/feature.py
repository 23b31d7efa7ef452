"""Registers the daily prompt: `/rackare daily`, its buttons' handlers, and its lobby button."""

import discord
from discord.ext import commands

from bot.daily_prompt import schedule
from bot.errors import UnknownButtonError
from bot.games.rackare.game import Rackare
from bot.i18n import N_
from bot.tables.table import AnyTable, Pace
from bot.ui.layout import Button
from cogs.command_scope import OTHER_TABLE
from cogs.daily_prompt import moderating, playing
from cogs.daily_prompt.buttons import PREFIX, open_button
from cogs.daily_prompt.posting import DailyPoster
from cogs.daily_prompt.visit import DayOverError, Visit
from cogs.error_handler import handles_errors
from cogs.services import Services
from cogs.table.features import Feature


class DailyPrompts(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(PREFIX, self._click)
        services.timers.handlers[schedule.TIMER.job] = DailyPoster(services).run
        description = N_("One prompt a day for this channel. Vote and answer in a minute")
        group = services.commands_of(services.uis[Rackare.name])
        group.command(name="daily", description=description, extras=OTHER_TABLE)(self._command)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.services.timers.set(schedule.TIMER, self.services.tables.now())

    @handles_errors
    async def _command(self, interaction: discord.Interaction) -> None:
        await playing.show(await Visit.begin(self.services, interaction))

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        action, *args = rest.split(":")
        if action == "written":
            await playing.write(self.services, interaction, *map(int, args))
            return
        visit = await Visit.begin(self.services, interaction)
        try:
            await _handle(visit, action, args)
        except DayOverError as over:
            visit = await Visit.begin(self.services, interaction)
            await visit.refresh(votes=True, news=True, note=str(over))


async def _handle(visit: Visit, action: str, args: list[str]) -> None:
    if action == "strike":
        await moderating.strike(visit, *args)
    elif action == "posts":
        await moderating.set_posts(visit, on=args == ["on"])
    elif action in playing.HANDLERS and all(map(str.isdecimal, args)):
        await playing.HANDLERS[action](visit, *map(int, args))
    else:
        raise UnknownButtonError


def _buttons(table: AnyTable) -> list[Button]:
    is_lobby = table.game.name == Rackare.name and table.state is None and not table.ending
    return [open_button()] if is_lobby and table.pace is Pace.RELAXED else []


DAILY_PROMPT = Feature(cog=DailyPrompts, buttons=_buttons)
