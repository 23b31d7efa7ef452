"""`/rackare`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.games.rackare.game import HAIKU, Options
from bot.games.rackare.types import DEFAULT_TARGET, Mode, Verb
from bot.games.types import Move
from bot.i18n import N_, _
from bot.tables import play
from bot.tables.table import AnyTable, Person, RefusalError
from cogs.channel_context import is_age_restricted
from cogs.decks.suggestions import suggest_decks
from cogs.error_handler import handles_errors
from cogs.rackare.lobby import with_penalty
from cogs.table.commands import COMPUTERS_HELP, PACE_HELP, PACES, GameCog
from cogs.table.opening import open_table

MODES = [
    Choice(name=N_("king"), value=Mode.KING.value),
    Choice(name=N_("democracy"), value=Mode.DEMOCRACY.value),
]


class RackareCog(GameCog, group_name="rackare", group_description=N_("The funniest answer wins")):
    game = "rackare"

    @app_commands.command(description=N_("Open a table for Rackare!"))
    @app_commands.describe(
        mode=N_("Who picks the funniest: the King (default), or everyone by vote"),
        points_target=N_("The points that win the game (default 10)"),
        king=N_("Who is King first (default: the oldest Discord account)"),
        pro=N_("Play with Double, Swap and Penalty, if everyone is a pro"),
        penalty=N_("What the winner of a Penalty prompt has to do"),
        haiku=N_("End with a round of poems after the win"),
        decks=N_("The decks to mix, with commas between"),
        computers=COMPUTERS_HELP,
        pace=PACE_HELP,
    )
    @app_commands.choices(mode=MODES, pace=PACES)
    @handles_errors
    async def start(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.KING.value,
        points_target: Range[int, 1, 50] = DEFAULT_TARGET,
        king: discord.User | None = None,
        pro: bool | None = None,
        penalty: Range[str, 1, 200] = "",
        haiku: bool = False,
        decks: Range[str, 1, 600] = "",
        computers: Range[int, 0, 18] | None = None,
        pace: str | None = None,
    ) -> None:
        if king and king.bot:
            raise RefusalError(_("A bot cannot be King. Name a person, or leave `king` out."))
        if penalty and pro is False:
            raise RefusalError(_("A penalty needs the pro rules. Turn `pro` on, or leave it out."))
        names: tuple[str, ...] = ()
        if decks and interaction.guild_id:
            names = (await self.services.library.server_decks(interaction.guild_id)).parse(decks)
        options = Options(
            decks=names,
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

    @start.autocomplete("decks")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        adult = is_age_restricted(interaction.channel)
        return await suggest_decks(self.services, interaction, typed, adult=adult, several=True)

    @app_commands.command(description=N_("Show your cards here, to you only"))
    @handles_errors
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).show_view()

    @app_commands.command(description=N_("Give up a point to swap any of your cards"))
    @handles_errors
    async def trade(self, interaction: discord.Interaction) -> None:
        await self._open_exchange(interaction, Verb.TRADE)

    @app_commands.command(
        description=N_("Admit that you do not understand some cards, and swap them")
    )
    @handles_errors
    async def confess(self, interaction: discord.Interaction) -> None:
        await self._open_exchange(interaction, Verb.CONFESS)

    @app_commands.command(description=N_("Settle the game with poems, if most of the table agrees"))
    @handles_errors
    async def haiku(self, interaction: discord.Interaction) -> None:
        await self.request(interaction).propose(HAIKU)

    async def _open_exchange(self, interaction: discord.Interaction, verb: Verb) -> None:
        def change(table: AnyTable, person: Person) -> AnyTable:
            return play.move(table, person, table.status.step, Move(verb), self.services.host.now())

        request = self.request(interaction)
        request.require_cards_allowed()
        await request.send_view_copy(await request.change(change))
