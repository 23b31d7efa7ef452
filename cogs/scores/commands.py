"""The `/scores` commands, and their buttons."""

import asyncio
import io
import zipfile
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.daily import queries as daily_queries
from bot.daily_prompt import scores as prompt_scores
from bot.decks.removed import keys_in
from bot.errors import RefusalError, UnknownButtonError
from bot.i18n import N_, _
from bot.moderation import copies
from bot.moderation.writing import server_bar
from bot.scores import stored_careers
from bot.scores.export import to_csv
from bot.store import results
from bot.store.errors import StoreError
from bot.store.results import NEWEST, NO_GUILD
from bot.tables.table import NO_CHANNEL
from bot.ui.layout import File, Layout, Text
from bot.ui.replies import edit_private, send_ephemeral
from cogs.channel_context import is_age_restricted
from cogs.command_scope import FOR_ANYONE, FOR_MANAGERS, also_in_dm
from cogs.daily.playing import daily_ui
from cogs.error_handler import handles_errors
from cogs.people import name_of, require_manager, require_server
from cogs.scores import erasing, lists
from cogs.scores.leaderboard import ALL_TIME, PERIODS, THIS_MONTH, daily_leaderboard, leaderboard
from cogs.scores.player import player_record
from cogs.scores.viewer import DAYS_AGO, PREFIX, Viewer, no_games
from cogs.server_rules.writing import require_writing_on
from cogs.services import Services
from cogs.sharing import share, signed

ORDERS = [
    Choice(name=N_("Newest"), value="newest"),
    Choice(name=N_("Most laughs"), value=lists.LAUGHS),
]
UPLOAD_BYTES = 8 * 2**20


def _as_file(content: bytes) -> File:
    if len(content) <= UPLOAD_BYTES:
        return File("scores.csv", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("scores.csv", content)
    if packed.tell() > UPLOAD_BYTES:
        raise RefusalError(
            _("That is too much to upload. The person who runs me can use `rackbot export`.")
        )
    return File("scores.zip", packed.getvalue())


@also_in_dm
class Scores(commands.GroupCog, group_name="scores", group_description=N_("This server's results")):
    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(PREFIX, self._click)
        games = [Choice(name=ui.title, value=name) for name, ui in services.uis.items()]
        app_commands.choices(game=games)(self.leaderboard)

    def _viewer(self, interaction: discord.Interaction, guild_id: int) -> Viewer:
        services, adult = self.services, is_age_restricted(interaction.channel)
        time = services.servers[guild_id].calendar, services.tables.now()
        place = guild_id, interaction.channel_id or NO_CHANNEL
        return Viewer(services.database, services.uis, *place, interaction.user.id, adult, *time)

    @commands.Cog.listener("on_interaction")
    async def follow_name(self, interaction: discord.Interaction) -> None:
        """Update a member's name on the server's leaderboards whenever they use a command."""
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and interaction.guild_id and not self.services.tasks.closing:
            member = interaction.guild_id, interaction.user.id, name_of(interaction.user)
            with suppress(StoreError):  # Their next command tries again.
                await stored_careers.rename(self.services.database, *member)
                await daily_queries.rename(self.services.database, *member)
                await prompt_scores.rename(self.services.database, *member)

    @app_commands.command(description=N_("Who is best on this server"))
    @app_commands.describe(
        game=N_("Which game (default: the one played last)"),
        period=N_("This month or the last by wins, or all time by rating"),
    )
    @app_commands.choices(period=[Choice(name=name, value=each) for each, name in PERIODS.items()])
    @handles_errors
    async def leaderboard(
        self, interaction: discord.Interaction, game: str | None = None, period: str | None = None
    ) -> None:
        viewer = self._viewer(interaction, require_server(interaction))
        for last in (await results.before(viewer.database, viewer.guild_id, NEWEST, 1)).values():
            game = game or last.game
            if viewer.calendar.month_at(last.moment) == viewer.month:
                period = period or THIS_MONTH
        view = ["leaders", game or next(iter(self.services.uis)), period or ALL_TIME, "1"]
        await send_ephemeral(interaction, await self._view(interaction, view))

    @app_commands.command(
        description=N_("Who is best at the two daily games, and who has played most days in a row")
    )
    @handles_errors
    async def daily(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, await self._view(interaction, [DAYS_AGO, "0"]))

    @app_commands.command(description=N_("A player's results"), extras=FOR_ANYONE)
    @app_commands.describe(player=N_("Whose (default: yours)"))
    @handles_errors
    async def player(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        user = player or interaction.user
        if user.id != interaction.user.id:
            require_server(interaction)
        viewer = self._viewer(interaction, interaction.guild_id or NO_GUILD)
        await send_ephemeral(interaction, await player_record(viewer, user.id, name_of(user)))

    @app_commands.command(description=N_("Recent games, with their options and standings"))
    @handles_errors
    async def history(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, await self._view(interaction, ["history", str(NEWEST)]))

    @app_commands.command(description=N_("This server's winning sentences and haikus"))
    @app_commands.describe(random=N_("Show one at random"), sort=N_("Which come first"))
    @app_commands.choices(sort=ORDERS)
    @handles_errors
    async def best(
        self, interaction: discord.Interaction, random: bool = False, sort: str | None = None
    ) -> None:
        ordered = [lists.LAUGHS, "0"] if sort == lists.LAUGHS else ["best", str(NEWEST)]
        view = ["random"] if random else ordered
        await send_ephemeral(interaction, await self._view(interaction, view))

    @app_commands.command(
        description=N_("Get this server's results as a CSV file"), extras=FOR_MANAGERS
    )
    @handles_errors
    async def export(self, interaction: discord.Interaction) -> None:
        guild_id = require_manager(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        statistics = (name for ui in self.services.uis.values() for name in ui.statistics)
        content = await to_csv(self.services.database, guild_id, statistics)
        if content is None:
            raise RefusalError(no_games())
        text = Text(_("A row for each player in each game."))
        file = await asyncio.to_thread(_as_file, content)
        await send_ephemeral(interaction, Layout((text, file), plain=True))

    @app_commands.command(
        description=N_("Remove a sentence, a game or a player, or reset it all"),
        extras=FOR_MANAGERS,
    )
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
        viewer = self._viewer(interaction, require_manager(interaction))
        if sum((sentence is not None, bool(game), bool(player), everything)) != 1:
            raise RefusalError(_("Give one of `sentence`, `game`, `player` and `everything`."))
        if sentence is not None:
            layout = await erasing.ask_sentence(viewer, sentence)
        elif game:
            layout = await erasing.ask_game(viewer, game)
        elif player:
            layout = await erasing.ask_player(viewer, player)
        else:
            layout = erasing.ask_everything()
        await send_ephemeral(interaction, layout)

    @app_commands.command(
        name="forget-me", description=N_("Have me forget who you are"), extras=FOR_ANYONE
    )
    @handles_errors
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await send_ephemeral(interaction, erasing.ask_forget())

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        action = rest.split(":")
        match action:
            case ["share", *view]:
                await self._share(interaction, view)
                return
            case ["cancel"]:
                layout = Layout((Text(_("Nothing was changed.")),))
            case ["strike", what, which]:
                viewer = self._viewer(interaction, require_manager(interaction))
                await interaction.response.defer()
                left = await erasing.remove(self.services, viewer, what, which)
                layout = Layout((Text(_("Removed.")), *map(Text, left)))
            case ["forget"]:
                await interaction.response.defer()
                await erasing.forget(self.services, interaction.user.id)
                layout = Layout((Text(_("Done. I have forgotten you.")),))
            case _:
                layout = await self._view(interaction, action)
        await edit_private(interaction, layout)

    async def _share(self, interaction: discord.Interaction, view: list[str]) -> None:
        """Post a scores page to the channel.

        If it shows sentences, store the message's id, so that it is deleted if one of them is
        removed.
        """
        services, guild_id = self.services, require_server(interaction)
        viewer = self._viewer(interaction, guild_id)._replace(user_id=None)
        found = await self._look_up(viewer, view)
        layout, shown = found if isinstance(found, lists.Sentences) else (found or Layout(()), ())
        if any(won.written for won in shown):
            bar = server_bar(services.holds, guild_id, services.holds.hash_of(interaction.user.id))
            require_writing_on(services, guild_id, bar)
        message_id = await share(services, interaction, signed(interaction, layout), layout.texts)
        if keys := {key for won in shown for key in keys_in(won.prompt, won.answers)}:
            # The page is already posted, so do not fail. Moderators are told that a removal may
            # miss some copies.
            with suppress(StoreError):
                await copies.note_shared(
                    services.database, guild_id, viewer.channel_id, message_id, keys
                )

    async def _view(self, interaction: discord.Interaction, view: list[str]) -> Layout:
        """Return a `/scores` page for a private reply.

        `view` is the page's name and arguments from a button id, such as `["player", "123"]`.
        """
        viewer = self._viewer(interaction, require_server(interaction))
        await self.follow_name(interaction)  # The listener may not have run yet.
        if isinstance(found := await self._look_up(viewer, view), Layout):
            return found
        assert isinstance(interaction.user, discord.Member)
        elsewhere = await lists.elsewhere(viewer, interaction.user)
        if found is None:
            text = _("No winning sentences yet. Win a round in `/{game} start`.")
            return Layout((Text(text.format(game=self.services.deck_game.name)), elsewhere))
        return replace(found.layout, blocks=(*found.layout.blocks, elsewhere))

    async def _look_up(self, viewer: Viewer, view: list[str]) -> Layout | lists.Sentences | None:
        """Build the scores page identified by `view`, the parts of a button id.

        Returns None for a page of winning sentences if there are none to show.
        """
        found: Layout | lists.Sentences | None
        match view:
            case ["player", user_id]:
                found = await player_record(viewer, int(user_id))
            case ["leaders", game, period, page]:
                found = await leaderboard(viewer, game, period, int(page))
            case ["day" | "days-ago" as kind, number]:
                day = viewer.today - int(number) if kind == DAYS_AGO else int(number)
                found = await daily_leaderboard(viewer, daily_ui(self.services), day)
            case ["history", before]:
                found = await lists.history(viewer, int(before))
            case ["best", before]:
                found = await lists.best(viewer, int(before))
            case [lists.LAUGHS, skip]:
                found = await lists.funniest(viewer, int(skip))
            case ["sentence", number, checksum]:
                found = await lists.one(viewer, int(number), checksum)
            case ["random"]:
                found = await lists.at_random(viewer)
            case _:
                raise UnknownButtonError
        return found
