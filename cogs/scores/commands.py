"""The `/scores` commands, and their buttons."""

import asyncio
import io
import zipfile

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.errors import RefusalError
from bot.i18n import N_, _
from bot.messages.layout import File, Layout, Text
from bot.messages.replies import edit_ephemeral, send_ephemeral
from bot.scores.export import to_csv
from bot.store import results
from bot.store.results import NO_GUILD
from cogs.channel_context import is_age_restricted, require_manager, require_server
from cogs.error_handler import handles_errors, name_of
from cogs.scores import forgetting, lists, removing
from cogs.scores.leaderboard import leaderboard
from cogs.scores.paging import NEWEST, PREFIX, no_games
from cogs.scores.player import player as record_of
from cogs.services import Services

PERIODS = [Choice(name=N_("This month"), value="month"), Choice(name=N_("All time"), value="all")]
UPLOAD_BYTES = 8 * 2**20


def _this_month() -> str:
    return discord.utils.utcnow().strftime("%Y-%m")


def _as_file(content: bytes) -> File:
    if len(content) <= UPLOAD_BYTES:
        return File("scores.csv", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("scores.csv", content)
    if packed.tell() > UPLOAD_BYTES:
        raise RefusalError(_("That is too much to upload. Whoever runs me has `rackbot export`."))
    return File("scores.zip", packed.getvalue())


class Scores(commands.GroupCog, group_name="scores", group_description=N_("This server's results")):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._database = services.database
        games = [Choice(name=ui.title, value=name) for name, ui in services.uis.items()]
        app_commands.choices(game=games)(self.leaderboard)

    async def _leaders(
        self, interaction: discord.Interaction, game: str, period: str, page: int = 1
    ) -> Layout:
        month, caller = _this_month() if period == "month" else None, interaction.user.id
        guild_id, uis = require_server(interaction), self.services.uis
        return await leaderboard(self._database, uis, guild_id, caller, game, month, page)

    @app_commands.command(description=N_("Who is best on this server"))
    @app_commands.describe(
        game=N_("Which game (default: the one played last)"),
        period=N_("This month by wins, or all time by rating"),
    )
    @app_commands.choices(period=PERIODS)
    @handles_errors
    async def leaderboard(
        self, interaction: discord.Interaction, game: str | None = None, period: str | None = None
    ) -> None:
        for last in (
            await results.before(self._database, require_server(interaction), NEWEST, 1)
        ).values():
            game = game or last.game
            period = period or ("month" if last.finished_at.startswith(_this_month()) else "all")
        game = game or next(iter(self.services.uis))
        await send_ephemeral(interaction, await self._leaders(interaction, game, period or "all"))

    @app_commands.command(description=N_("A player's record"))
    @app_commands.describe(player=N_("Whose (default: yours)"))
    @handles_errors
    async def player(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        user, caller = player or interaction.user, interaction.user.id
        guild_id = interaction.guild_id or NO_GUILD
        if user.id != caller:
            require_server(interaction)
        page = await record_of(
            self._database, self.services.uis, guild_id, user.id, name_of(user), caller
        )
        await send_ephemeral(interaction, page)

    @app_commands.command(description=N_("Recent games, with their options and standings"))
    @handles_errors
    async def history(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, await self._view(interaction, ["history", str(NEWEST)]))

    @app_commands.command(description=N_("This server's winning sentences and haikus"))
    @app_commands.describe(random=N_("Show one at random"))
    @handles_errors
    async def best(self, interaction: discord.Interaction, random: bool = False) -> None:
        view = ["random"] if random else ["best", str(NEWEST)]
        await send_ephemeral(interaction, await self._view(interaction, view))

    @app_commands.command(description=N_("Get this server's results as a CSV file"))
    @handles_errors
    async def export(self, interaction: discord.Interaction) -> None:
        guild_id = require_manager(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        statistics = (name for ui in self.services.uis.values() for name in ui.statistics)
        content = await to_csv(self._database, guild_id, statistics)
        if content is None:
            raise RefusalError(no_games())
        text = Text(_("A row for each player in each game."))
        file = await asyncio.to_thread(_as_file, content)
        await send_ephemeral(interaction, Layout((text, file), plain=True))

    @app_commands.command(description=N_("Strike a sentence, a game or a player, or reset it all"))
    @app_commands.describe(
        sentence=N_("Its number in /scores best"),
        game=N_("Its code in /scores history"),
        player=N_("Whose scores to remove"),
        everything=N_("Reset this server's scores"),
    )
    @handles_errors
    async def remove(
        self,
        interaction: discord.Interaction,
        sentence: int | None = None,
        game: Range[str, 1, 20] | None = None,
        player: discord.User | None = None,
        everything: bool = False,
    ) -> None:
        guild_id, services = require_manager(interaction), self.services
        if sum((sentence is not None, bool(game), bool(player), everything)) != 1:
            raise RefusalError(_("Give one of `sentence`, `game`, `player` and `everything`."))
        if sentence is not None:
            adult = is_age_restricted(interaction.channel)
            page = await removing.ask_sentence(services, guild_id, sentence, adult=adult)
        elif game:
            page = await removing.ask_game(services, guild_id, game)
        elif player:
            page = await removing.ask_player(services, guild_id, player)
        else:
            page = removing.ask_everything()
        await send_ephemeral(interaction, page)

    @app_commands.command(name="forget-me", description=N_("Have me forget who you are"))
    @handles_errors
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, forgetting.ask())

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id and interaction.custom_id.startswith(PREFIX):
            await self._click(interaction, interaction.custom_id.removeprefix(PREFIX).split(":"))

    @handles_errors
    async def _click(self, interaction: discord.Interaction, action: list[str]) -> None:
        match action:
            case ["cancel"]:
                page = Layout((Text(_("Nothing was changed.")),))
            case ["strike", what, which]:
                guild_id = require_manager(interaction)
                await interaction.response.defer()
                await removing.remove(self.services, guild_id, what, which)
                page = Layout((Text(_("Removed.")),))
            case ["forget"]:
                await interaction.response.defer()
                await forgetting.forget(self.services, interaction.user.id)
                page = Layout((Text(_("Done. Have we met?")),))
            case _:
                page = await self._view(interaction, action)
        await edit_ephemeral(interaction, page)

    async def _view(self, interaction: discord.Interaction, view: list[str]) -> Layout:
        guild_id, adult = require_server(interaction), is_age_restricted(interaction.channel)
        match view:
            case ["leaders", game, period, page]:
                return await self._leaders(interaction, game, period, int(page))
            case ["history", before]:
                uis = self.services.uis
                return await lists.history(self._database, uis, guild_id, int(before))
            case ["best", before]:
                found = await lists.best(self._database, guild_id, int(before), adult=adult)
            case _:
                found = await lists.at_random(self._database, guild_id, adult=adult)
        text = _("No winning sentences yet. Win a round in `/{game} start`.")
        return found or Layout((Text(text.format(game=self.services.deck_game)),))
