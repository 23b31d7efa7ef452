"""`/rackare`."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.games.rackare import Options
from bot.rules.rackare.terms import DEFAULT_TARGET, Mode
from cogs.guard import guarded
from cogs.table.commands import GameCog
from cogs.table.opening import open_lobby


class RackareCog(GameCog, group_name="rackare", group_description="The funniest answer wins"):
    game = "rackare"

    def default_options(self, interaction: discord.Interaction) -> Options:
        return Options(self.services.default_deck)

    @app_commands.command(description="Open a table for Rackare!")
    @app_commands.describe(
        mode="Who picks the funniest: the King (default), or everyone by vote",
        points_target="The points that win the game (default 10)",
        king="Who is King first (default: the oldest Discord account)",
        computers="How many computer players to seat",
    )
    @app_commands.choices(
        mode=[app_commands.Choice(name=mode, value=mode) for mode in map(str, Mode)]
    )
    @guarded
    async def start(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.KING.value,
        points_target: Range[int, 1, 50] = DEFAULT_TARGET,
        king: discord.User | None = None,
        computers: Range[int, 0, 18] | None = None,
    ) -> None:
        options = Options(
            self.services.default_deck, Mode(mode), points_target, king.id if king else None
        )
        await open_lobby(self.services, interaction, self.game, options, computers=computers)

    @app_commands.command(description="Show your cards here, to you only")
    @guarded
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.show_view(interaction)
