"""Every click on a game's messages comes here, and is routed by its id.

This listens to raw interactions, and not through a `DynamicItem`, which drops a click without an
answer when its button has just left the message.
"""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.delivery import desk
from bot.delivery.answers import whisper
from bot.host import play, seating, snapshot
from bot.host.host import GameOverError
from bot.host.rights import require_dealt, require_seat
from bot.host.table import AnyTable, Pace, Person, RefusalError
from bot.i18n import _
from bot.rules.base import Move, StaleMoveError
from bot.store import results
from cogs.guard import guarded, person
from cogs.services import Services
from cogs.table.actions import Action, Do
from cogs.table.opening import open_lobby
from cogs.table.standings import standings

Handler = Callable[[discord.Interaction, Action], Awaitable[None]]


def _on_private_view(interaction: discord.Interaction) -> bool:
    assert interaction.message is not None
    return interaction.guild_id is None or interaction.message.flags.ephemeral


class Clicks(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self._handlers: dict[Do, Handler] = {
            Do.MOVE: self._move,
            Do.JOIN: self._on_board(seating.join),
            Do.LEAVE: self._on_board(seating.leave),
            Do.ADD_COMPUTER: self._on_board(seating.add_computer),
            Do.DEAL: self._on_board(seating.deal),
            Do.MY_CARDS: self._my_cards,
            Do.REMATCH: self._rematch,
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if action := Action.parse(interaction.custom_id or ""):
            await self._click(interaction, action)

    @guarded
    async def _click(self, interaction: discord.Interaction, action: Action) -> None:
        try:
            await self._handlers[action.do](interaction, action)
        except StaleMoveError:
            await self._show_current(interaction, action)
        except GameOverError:
            result = await results.find(self.services.database, action.table_id)
            if result is None:
                raise
            await whisper(interaction, standings(self.services.faces[result.game], result))

    async def _show_current(self, interaction: discord.Interaction, action: Action) -> None:
        table = self.services.host.playing(action.table_id)
        if _on_private_view(interaction):
            await self.services.answers.update_view(interaction, table)
        else:
            case = self.services.courier.cases[table.id]
            await whisper(interaction, desk.view(case, interaction.user.id))

    def _on_board(self, change: Callable[[AnyTable, Person], AnyTable]) -> Handler:
        async def handler(interaction: discord.Interaction, action: Action) -> None:
            table = await self.services.host.change(
                action.table_id, lambda table: change(table, person(interaction))
            )
            await self.services.answers.update_board(interaction, table)

        return handler

    async def _move(self, interaction: discord.Interaction, action: Action) -> None:
        step, verb, *args = action.args
        move = Move(verb, tuple(map(int, args)))
        table = await self.services.host.change(
            action.table_id, lambda table: play.move(table, person(interaction), int(step), move)
        )
        if _on_private_view(interaction):
            await self.services.answers.update_view(interaction, table)
        else:
            await self.services.answers.update_board(interaction, table)

    async def _my_cards(self, interaction: discord.Interaction, action: Action) -> None:
        table = self.services.host.playing(action.table_id)
        require_seat(table, person(interaction))
        require_dealt(table)
        await self.services.answers.post_view(interaction, table)

    async def _rematch(self, interaction: discord.Interaction, action: Action) -> None:
        result = await results.find(self.services.database, action.table_id)
        if result is None:
            raise RefusalError(_("That game is no longer on record. `/help` shows how to start."))
        people = [player.user_id for player in result.players if player.departure is None]
        await open_lobby(
            self.services,
            interaction,
            result.game,
            snapshot.read_options(self.services.host.games[result.game], result.options),
            computers=people.count(None),
            pace=Pace(result.pace),
            called=tuple(user for user in people if user and user != interaction.user.id),
        )
