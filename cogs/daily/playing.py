"""The daily hand: dealing it, showing it, and sharing its result.

It is a table with one seat and no channel. It is shown only in private answers, wherever its player
asks, so it sends no DM and makes no request that Discord counts.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.daily import queries
from bot.daily.rules import Daily, day_of
from bot.errors import NoRoomError, RefusalError, UnknownButtonError
from bot.games.solitaire import Solitaire
from bot.i18n import N_, _, spoken
from bot.store.errors import StoreError
from bot.tables import seating
from bot.tables.table import NO_CHANNEL, Ending
from bot.ui.layout import Block, Layout, Row, Text
from bot.ui.replies import send_ephemeral
from cogs.command_scope import FOR_ANYONE, OTHER_TABLE
from cogs.daily import layouts
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.table_view import TableView
from cogs.people import name_of, require_player
from cogs.services import Services
from cogs.sharing import share
from cogs.table import review


def daily_ui(services: Services) -> AnyGameUI:
    """The UI of the game that the daily hand is played in: the first that has solitaire."""
    return next(ui for ui in services.uis.values() if ui.game.solitaire)


def _solitaire(services: Services) -> Solitaire[Any, Any]:
    solitaire = daily_ui(services).game.solitaire
    assert solitaire is not None
    return solitaire


def _day_in_play(services: Services, user_id: int) -> int | None:
    """The day of the hand that a user has begun and not finished, if there is one."""
    table = services.tables.personal(Daily, user_id)
    return table.kind.day if table and isinstance(table.kind, Daily) else None


async def play(services: Services, interaction: discord.Interaction) -> None:
    """Show the asker today's hand: newly dealt, as they left it, or its result."""
    tables, asker = services.tables, require_player(interaction, services.holds)
    today, begun = day_of(tables.now()), _day_in_play(services, asker.id)
    is_playing = begun is not None and begun >= today
    if not (is_playing or await queries.find(services.database, asker.id, today)):
        seed, par = await _deal(services, today)
        game, options = daily_ui(services).game, _solitaire(services).options
        table = tables.lobby(game, options, asker, None, NO_CHANNEL, Daily(today, par))
        table = replace(table, seed=seed, language=spoken())
        with suppress(NoRoomError):  # They have asked twice at once.
            await tables.open(seating.dealt(table))
    await send_ephemeral(interaction, await hand_layout(services, interaction, today))


async def _deal(services: Services, day: int) -> tuple[str, int]:
    """The day's seed and par. Whoever asks first has them drawn, from a new secret."""
    while (deal := await queries.deal_of(services.database, day)) is None:
        secret = f"{services.tables.new_seed()}:{day}"
        drawn = await asyncio.to_thread(_solitaire(services).choose_deal, secret)
        await queries.add_deal(services.database, day, *drawn)
    return deal


async def note_player(services: Services, interaction: discord.Interaction, day: int) -> None:
    """List the asker on the leaderboard of the server that they are on, once they finish."""
    if (guild_id := interaction.guild_id) is not None:
        user = interaction.user
        await queries.note_player(services.database, guild_id, day, user.id, name_of(user))


async def hand_layout(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    """The asker's hand of a day, or how it ended."""
    tables, user_id = services.tables, interaction.user.id
    table = tables.personal(Daily, user_id)
    if table and _day_in_play(services, user_id) == day >= day_of(tables.now()):
        layout = services.messages.view(table.id, user_id)
    else:
        layout = await _ending(services, interaction, day)
    return layout if services.servers[interaction.guild_id].pictures else layout.in_text_alone()


async def _ending(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    ui, database = daily_ui(services), services.database
    if (result := await queries.find(database, interaction.user.id, day)) is None:
        text = Text(_("That day is over, and its hand with it."))
        return Layout((text, Row((layouts.play_button(),))), ui.accent)
    table = services.tables.by_id.get(result.game_id)
    highlights: Sequence[Block] = ()
    if table:
        view = TableView.of(table, emoji=services.emoji.markdown)
        highlights = ui.highlights(view, ui.game.public(table.state))
    buttons = review.buttons(table) if table else []
    return await layouts.ending(database, ui, result, interaction.guild_id, highlights, buttons)


async def forget(services: Services, user_id: int) -> None:
    """End a user's hand, and delete their results and their streak."""
    if table := services.tables.personal(Daily, user_id):
        await services.tables.end(table.id, Ending.ABANDONED)
    await queries.forget(services.database, user_id)


class DailyHands(commands.Cog):
    """Adds the `daily` command, and answers the daily hand's buttons that belong to no table."""

    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(layouts.PREFIX, self._click)
        description = N_("Today's solitaire hand, the same for everyone. Can you beat par?")
        group, extras = services.commands_of(daily_ui(services)), FOR_ANYONE | OTHER_TABLE
        group.command(name="daily", description=description, extras=extras)(self._command)

    @handles_errors
    async def _command(self, interaction: discord.Interaction) -> None:
        await play(self.services, interaction)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, _rest: str) -> None:
        if interaction.custom_id == layouts.PLAY:
            await play(self.services, interaction)
        elif (day := (interaction.custom_id or "").removeprefix(layouts.SHARE)).isdecimal():
            await self._share(interaction, int(day))
        else:
            raise UnknownButtonError

    async def _share(self, interaction: discord.Interaction, day: int) -> None:
        services, user = self.services, interaction.user
        if (result := await queries.find(services.database, user.id, day)) is None:
            text = _("That hand is no longer on record. `/{game} daily` has today's.")
            raise RefusalError(text.format(game=daily_ui(services).game.name))
        line = layouts.shared(daily_ui(services), name_of(user), result)
        await share(services, interaction, line, result.game_id)
        with suppress(StoreError):  # The line is posted, and sharing elsewhere makes up for this.
            await note_player(services, interaction, day)
