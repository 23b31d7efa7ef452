"""`/rackare`."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.games.rackare import HAIKU, Options
from bot.host import play
from bot.host.table import AnyTable, Person, RefusalError
from bot.i18n import _
from bot.rules.base import Move
from bot.rules.rackare.terms import DEFAULT_TARGET, Mode, Verb
from cogs.guard import guarded
from cogs.rackare.setup import with_penalty
from cogs.table.commands import COMPUTERS_HELP, PACE_HELP, PACES, GameCog
from cogs.table.opening import open_table

MODES = [app_commands.Choice(name=mode.value, value=mode.value) for mode in Mode]


class RackareCog(GameCog, group_name="rackare", group_description="The funniest answer wins"):
    game = "rackare"

    def default_options(self, interaction: discord.Interaction) -> Options:
        return Options(self.services.default_deck)

    @app_commands.command(description="Open a table for Rackare!")
    @app_commands.describe(
        mode="Who picks the funniest: the King (default), or everyone by vote",
        points_target="The points that win the game (default 10)",
        king="Who is King first (default: the oldest Discord account)",
        pro="Play with Double, Swap and Penalty, if everyone is a pro",
        penalty="What the winner of a Penalty prompt has to do",
        haiku="End with a round of poems after the win",
        computers=COMPUTERS_HELP,
        pace=PACE_HELP,
    )
    @app_commands.choices(mode=MODES, pace=PACES)
    @guarded
    async def start(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.KING.value,
        points_target: Range[int, 1, 50] = DEFAULT_TARGET,
        king: discord.User | None = None,
        pro: bool | None = None,
        penalty: Range[str, 1, 200] = "",
        haiku: bool = False,
        computers: Range[int, 0, 18] | None = None,
        pace: str | None = None,
    ) -> None:
        if king and king.bot:
            raise RefusalError(_("A bot cannot be King. Name a person, or leave `king` out."))
        if penalty and pro is False:
            raise RefusalError(_("A penalty needs the pro rules. Turn `pro` on, or leave it out."))
        options = replace(
            self.default_options(interaction),
            mode=Mode(mode),
            points_target=points_target,
            king=king.id if king else None,
            pro=bool(pro),
            haiku=haiku,
        )
        options = with_penalty(options, penalty, interaction.user.id)
        await open_table(
            self.services, interaction, self.game, options, computers=computers, pace=pace
        )

    @app_commands.command(description="Show your cards here, to you only")
    @guarded
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).show_view()

    @app_commands.command(description="Give up a point to swap any of your cards")
    @guarded
    async def trade(self, interaction: discord.Interaction) -> None:
        await self._open_errand(interaction, Verb.TRADE)

    @app_commands.command(description="Admit that you do not understand some cards, and swap them")
    @guarded
    async def confess(self, interaction: discord.Interaction) -> None:
        await self._open_errand(interaction, Verb.CONFESS)

    @app_commands.command(description="Settle the game with poems, if most of the table agrees")
    @guarded
    async def haiku(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).propose(HAIKU)

    async def _open_errand(self, interaction: discord.Interaction, verb: Verb) -> None:
        def change(table: AnyTable, person: Person) -> AnyTable:
            return play.move(table, person, table.status.step, Move(verb), self.services.host.now())

        request = self.request(interaction)
        await request.whisper_view(await request.change(change))
