"""`/racko`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.games.racko.types import DEFAULT_TARGET, Options
from bot.games.types import Level
from bot.i18n import N_
from cogs.error_handler import handles_errors
from cogs.table.commands import COMPUTERS_HELP, PACE_HELP, PACES, GameCog
from cogs.table.opening import open_table
from cogs.table.table_view import LEVEL_NAMES

LEVELS = [app_commands.Choice(name=name, value=level.value) for level, name in LEVEL_NAMES.items()]


class RackoCog(GameCog, group_name="racko", group_description=N_("Get ten cards into order")):
    game = "racko"

    @app_commands.command(description=N_("Open a table for Rack-O"))
    @app_commands.describe(
        points_target=N_("The total that ends the match (default 500)"),
        bonus_racko=N_("Extra points for winning with consecutive numbers (default off)"),
        hands_played=N_("End after this many hands, unless the target comes first"),
        computers=COMPUTERS_HELP,
        level=N_("How well the computers play (default normal)"),
        hints=N_("Give everyone a Hint button (default off)"),
        pace=PACE_HELP,
    )
    @app_commands.choices(level=LEVELS, pace=PACES)
    @handles_errors
    async def start(
        self,
        interaction: discord.Interaction,
        points_target: Range[int, 5, 5000] = DEFAULT_TARGET,
        bonus_racko: bool = False,
        hands_played: Range[int, 1, 100] | None = None,
        computers: Range[int, 0, 3] | None = None,
        level: str = Level.NORMAL.value,
        hints: bool = False,
        pace: str | None = None,
    ) -> None:
        options = Options(points_target, bonus_racko, hands_played, Level(level), hints)
        await open_table(
            self.services, interaction, self.game, options, computers=computers, pace=pace
        )

    @app_commands.command(description=N_("Show your rack here, to you only"))
    @handles_errors
    async def rack(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).show_view()
