"""The commands that every game has. A game's cog inherits them."""

from collections.abc import Callable
from typing import ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.answers import whisper
from bot.delivery.page import Page, Text
from bot.host import seating
from bot.host.rights import require_dealt, require_seat
from bot.host.table import AnyTable, Person, RefusalError
from bot.i18n import _
from cogs.guard import guarded, person, say
from cogs.services import Services
from cogs.table.opening import open_lobby


class GameCog(commands.GroupCog):
    game: ClassVar[str]

    def __init__(self, services: Services) -> None:
        self.services = services

    def default_options(self, interaction: discord.Interaction) -> object:
        raise NotImplementedError

    def table(self, interaction: discord.Interaction) -> AnyTable:
        """This channel's table, which must be of this game."""
        assert interaction.channel_id is not None
        table = self.services.host.in_channel(interaction.channel_id)
        if table is None:
            text = _("There is no game here. Open one with `/{game} start`.")
            raise RefusalError(text.format(game=self.game))
        if table.game.name != self.game:
            raise RefusalError(
                _(
                    "This channel is playing {title}, so use `/{other}` here. "
                    "For `/{game}`, start a thread."
                ).format(
                    title=self.services.faces[table.game.name].title,
                    other=table.game.name,
                    game=self.game,
                )
            )
        return table

    async def change(
        self, interaction: discord.Interaction, change: Callable[[AnyTable, Person], AnyTable]
    ) -> AnyTable:
        return await self.services.host.change(
            self.table(interaction).id, lambda table: change(table, person(interaction))
        )

    async def show_view(self, interaction: discord.Interaction) -> None:
        table = self.table(interaction)
        require_seat(table, person(interaction))
        require_dealt(table)
        await self.services.answers.post_view(interaction, table)

    @app_commands.command(description="Take a seat, or open a lobby if there is no game here")
    @guarded
    async def join(self, interaction: discord.Interaction) -> None:
        assert interaction.channel_id is not None
        if self.services.host.in_channel(interaction.channel_id) is None:
            options = self.default_options(interaction)
            await open_lobby(self.services, interaction, self.game, options)
            return
        await self.change(interaction, seating.join)
        await say(interaction, _("You are in. Your cards come by DM."))

    @app_commands.command(description="Begin the game (host only)")
    @guarded
    async def deal(self, interaction: discord.Interaction) -> None:
        await self.change(interaction, seating.deal)
        await say(interaction, _("Dealt. Your cards are in your DMs, and under **My cards**."))

    @app_commands.command(description="End the game")
    @guarded
    async def stop(self, interaction: discord.Interaction) -> None:
        await self.change(interaction, seating.stop)
        await say(interaction, _("Stopped."))

    @app_commands.command(description="Bring the board to the bottom of the channel")
    @guarded
    async def board(self, interaction: discord.Interaction) -> None:
        table = self.table(interaction)
        case = self.services.courier.cases[table.id]
        if any(sheet.ballot for sheet in case.sheets()):
            self.services.courier.wake(case, unblock=True)
            text = _("Moving the board now would wipe the votes. [Here it is]({url}).")
            raise RefusalError(text.format(url=case.board_url))
        await self.services.answers.post_board(interaction, table)

    @app_commands.command(description="The rules on one screen, for you only")
    @guarded
    async def rules(self, interaction: discord.Interaction) -> None:
        face = self.services.faces[self.game]
        await whisper(interaction, Page((Text(face.rules()),), face.accent))
