"""The daily hand: dealing it, answering its taps, and sharing its result.

It is a table with one seat and no channel. It is shown only in private answers, wherever its player
asks, so it sends no DM and makes no request that Discord counts.
"""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.errors import NoRoomError, RefusalError
from bot.games.solitaire import Solitaire
from bot.i18n import _, spoken
from bot.store import dailies
from bot.store.errors import StoreError
from bot.tables import seating
from bot.tables.table import NO_CHANNEL, Daily, day_of
from bot.ui.layout import Block, Layout, Row, Text
from bot.ui.replies import edit_ephemeral, send_ephemeral
from cogs.error_handler import handles_errors
from cogs.game_ui.table_view import TableView
from cogs.people import name_of, require_player
from cogs.scores import daily as daily_scores
from cogs.services import Services
from cogs.sharing import Sharing
from cogs.table import review_button


async def play(services: Services, interaction: discord.Interaction) -> None:
    """Show the asker today's hand: newly dealt, as they left it, or its result."""
    tables, asker = services.tables, require_player(interaction)
    today, table = day_of(tables.now()), tables.daily_of(asker.id)
    is_playing = table and table.daily and table.daily.day >= today
    if not (is_playing or await dailies.find(services.database, asker.id, today)):
        seed, par = await _deal(services, today)
        game = services.daily_ui.game
        table = tables.lobby(game, _solitaire(services).options, asker, None, NO_CHANNEL)
        table = replace(table, seed=seed, daily=Daily(today, par), language=spoken())
        with suppress(NoRoomError):  # They have asked twice at once.
            await tables.open(seating.dealt(table))
    await send_ephemeral(interaction, await _layout(services, interaction, today))


def _solitaire(services: Services) -> Solitaire[Any, Any]:
    solitaire = services.daily_ui.game.solitaire
    assert solitaire is not None
    return solitaire


async def _deal(services: Services, day: int) -> tuple[str, int]:
    """The day's seed and par. Whoever asks first has them drawn, from a new secret."""
    while (deal := await dailies.deal_of(services.database, day)) is None:
        secret = f"{services.tables.new_seed()}:{day}"
        drawn = await asyncio.to_thread(_solitaire(services).choose_deal, secret)
        await dailies.add_deal(services.database, day, *drawn)
    return deal


@asynccontextmanager
async def updating(
    services: Services, interaction: discord.Interaction, daily: Daily
) -> AsyncIterator[None]:
    """After the block, answer a tap on a daily hand by bringing its message up to date."""
    await _note_player(services, interaction, daily.day)
    yield
    await update(services, interaction, daily)


async def update(services: Services, interaction: discord.Interaction, daily: Daily) -> None:
    await edit_ephemeral(interaction, await _layout(services, interaction, daily.day))


async def _note_player(services: Services, interaction: discord.Interaction, day: int) -> None:
    if (guild_id := interaction.guild_id) is not None:
        user = interaction.user
        await dailies.note_player(services.database, guild_id, day, user.id, name_of(user))


async def _layout(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    """The asker's hand of a day, or how it ended."""
    tables, user_id = services.tables, interaction.user.id
    table = tables.daily_of(user_id)
    if table and table.daily and table.daily.day == day >= day_of(tables.now()):
        layout = services.messages.view(table.id, user_id)
    else:
        layout = await _ending(services, interaction, day)
    return layout if services.servers[interaction.guild_id].pictures else layout.in_text_alone()


async def _ending(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    ui, database = services.daily_ui, services.database
    if (result := await dailies.find(database, interaction.user.id, day)) is None:
        text = Text(_("That day is over, and its hand with it."))
        return Layout((text, Row((daily_scores.play_button(),))), ui.accent)
    table = services.tables.by_id.get(result.game_id)
    highlights: Sequence[Block] = ()
    if table:
        view = TableView.of(table, emoji=services.emoji.markdown)
        highlights = ui.highlights(view, ui.game.public(table.state))
    review = review_button.buttons(table) if table else []
    return await daily_scores.ending(database, ui, result, interaction.guild_id, highlights, review)


class DailyHands(commands.Cog):
    """Answers the daily hand's buttons that belong to no table."""

    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(daily_scores.PREFIX, self._click)
        self._sharing = Sharing()

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        if interaction.custom_id == daily_scores.PLAY:
            await play(self.services, interaction)
        else:
            await self._share(interaction, int(rest.rpartition(":")[2]))

    async def _share(self, interaction: discord.Interaction, day: int) -> None:
        services, user = self.services, interaction.user
        if (result := await dailies.find(services.database, user.id, day)) is None:
            text = _("That hand is no longer on record. `/{game} daily` has today's.")
            raise RefusalError(text.format(game=services.daily_ui.game.name))
        await self._sharing.post(
            interaction, daily_scores.shared(services.daily_ui, name_of(user), result)
        )
        with suppress(StoreError):  # The line is posted, and sharing again makes up for this.
            await _note_player(services, interaction, day)
