"""The daily hand: dealing it, showing it, and sharing its result.

A daily hand is a table with one seat and no channel. It is shown only in ephemeral replies to its
player's interactions, so it needs no DMs and no requests that count towards Discord's rate limit.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.daily import queries
from bot.daily.rules import Daily
from bot.days import Calendar
from bot.errors import NoRoomError, RefusalError, UnknownButtonError
from bot.games.solitaire import Solitaire
from bot.i18n import N_, _, spoken
from bot.moderation.limits import DAILY_TRIES, LimitError
from bot.store.errors import StoreError
from bot.tables import seating
from bot.tables.table import NO_CHANNEL, AnyTable, Ending
from bot.ui.layout import Block, Layout, Row, Text, rows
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
    """Return the UI of the daily hand's game: the first registered game with a one-player mode."""
    return next(ui for ui in services.uis.values() if ui.game.solitaire)


def _solitaire(services: Services) -> Solitaire[Any, Any]:
    solitaire = daily_ui(services).game.solitaire
    assert solitaire is not None
    return solitaire


def _today(services: Services, interaction: discord.Interaction) -> int:
    return services.servers[interaction.guild_id].calendar.day_at(services.tables.now())


def _unfinished(services: Services, user_id: int) -> dict[int, AnyTable]:
    """Return the daily hands that a user has started and can still finish, keyed by day."""
    return {
        table.kind.day: table
        for table in services.tables.personal(user_id)
        if isinstance(table.kind, Daily) and services.tables.now() < table.kind.ends_at
    }


async def play(services: Services, interaction: discord.Interaction) -> None:
    """Show the user today's hand, dealing it first if needed. If finished, show its result."""
    tables, asker = services.tables, require_player(interaction, services.holds)
    today = _today(services, interaction)
    if not await _has_tried(services, asker.id, today):
        seed, par = await _deal(services, today)
        game, options = daily_ui(services).game, _solitaire(services).options
        kind = Daily(today, par, services.servers[interaction.guild_id].calendar.excused)
        table = tables.lobby(game, options, asker, None, NO_CHANNEL, kind)
        table = replace(table, seed=seed, language=spoken())
        with suppress(NoRoomError):  # The user sent two requests at once.
            await tables.open(seating.dealt(table))
    await send_ephemeral(interaction, await hand_layout(services, interaction, today))


async def _has_hand(services: Services, user_id: int, day: int) -> bool:
    """True if the user is playing this day's hand, or has a stored result for it."""
    is_in_play = day in _unfinished(services, user_id)
    return is_in_play or await queries.find(services.database, user_id, day) is not None


async def _has_tried(services: Services, user_id: int, day: int) -> bool:
    """True if the user has this day's hand in play or finished.

    Raises `RefusalError` if they played it and then had their data deleted.
    """
    if await _has_hand(services, user_id, day):
        return True
    if await services.limits.is_reached(DAILY_TRIES, None, (user_id, day)):
        raise RefusalError(_("You have already played today's hand. There is a new one tomorrow."))
    return False


async def _deal(services: Services, day: int) -> tuple[str, int]:
    """Return the daily hand's seed, and its par (the turns that the best computer needs).

    The day's first request creates and stores them.
    """
    while (deal := await queries.deal_of(services.database, day)) is None:
        secret = f"{services.tables.new_seed()}:{day}"
        drawn = await asyncio.to_thread(_solitaire(services).choose_deal, secret)
        await queries.delete_old(services.database, services.tables.now())
        await queries.add_deal(services.database, day, *drawn)
    return deal


async def note_player(services: Services, interaction: discord.Interaction, day: int) -> None:
    """Add the user to the server's daily hand leaderboard.

    They appear once they finish the hand.
    """
    if (guild_id := interaction.guild_id) is not None:
        user = interaction.user
        await queries.note_player(services.database, guild_id, day, user.id, name_of(user))


async def hand_layout(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    """Return the layout of the user's hand for a day, or of its result if it is over.

    A button is added for each of the user's unfinished hands from days other than today.
    """
    user_id, today = interaction.user.id, _today(services, interaction)
    unfinished = _unfinished(services, user_id)
    if table := unfinished.pop(day, None):
        layout = services.messages.view(table.id, user_id)
    else:
        layout = await _ending(services, interaction, day)
    others = (layouts.finish_button(each) for each in sorted(unfinished) if each != today)
    return replace(layout, blocks=(*layout.blocks, *rows(*others)))


async def _ending(services: Services, interaction: discord.Interaction, day: int) -> Layout:
    ui, database = daily_ui(services), services.database
    if (result := await queries.find(database, interaction.user.id, day)) is None:
        text = Text(_("That day is over, so its hand cannot be played now."))
        return Layout((text, Row((layouts.play_button(),))), ui.accent)
    table = services.tables.by_id.get(result.game_id)
    highlights: Sequence[Block] = ()
    if table:
        highlights = ui.highlights(TableView.of(table), ui.game.public(table.state))
    buttons = review.buttons(table) if table else []
    calendar = services.servers[interaction.guild_id].calendar
    next_at = calendar.start_of(day + 1) if day == _today(services, interaction) else None
    guild_id = interaction.guild_id
    return await layouts.ending(database, ui, result, guild_id, next_at, highlights, buttons)


async def forget(services: Services, user_id: int) -> None:
    """End a user's daily hands, and delete their results and streak.

    Their attempts at the current hands stay counted, so that they cannot play those again.
    """
    today = Calendar().day_at(services.tables.now())
    for day in (today - 1, today, today + 1):  # The current dates across time zones.
        if await _has_hand(services, user_id, day):
            with suppress(LimitError):
                async with services.limits.counting(DAILY_TRIES, None, (user_id, day)):
                    pass
    for table in services.tables.personal(user_id):
        await services.tables.end(table.id, Ending.ABANDONED)
    await queries.forget(services.database, user_id)


class DailyHands(commands.Cog):
    """Adds the `daily` command, and handles the buttons to play, finish and share a daily hand."""

    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(layouts.PREFIX, self._click)
        description = N_(
            "Play today's hand alone. It is the same for everyone. Can you beat the computer?"
        )
        group, extras = services.commands_of(daily_ui(services)), FOR_ANYONE | OTHER_TABLE
        group.command(name="daily", description=description, extras=extras)(self._command)

    @handles_errors
    async def _command(self, interaction: discord.Interaction) -> None:
        await play(self.services, interaction)

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        match rest.split(":"):
            case [layouts.PLAY]:
                await play(self.services, interaction)
            case [layouts.FINISH, day] if day.isdecimal():
                layout = await hand_layout(self.services, interaction, int(day))
                await send_ephemeral(interaction, layout)
            case [layouts.SHARE, day] if day.isdecimal():
                await self._share(interaction, int(day))
            case _:
                raise UnknownButtonError

    async def _share(self, interaction: discord.Interaction, day: int) -> None:
        services, user = self.services, interaction.user
        if (result := await queries.find(services.database, user.id, day)) is None:
            text = _("I no longer have that hand. `/{game} daily` has today's.")
            raise RefusalError(text.format(game=daily_ui(services).game.name))
        line = layouts.shared(daily_ui(services), name_of(user), result)
        await share(services, interaction, line, result.game_id)
        # The line is already posted, so do not fail. Sharing again adds the player to the list.
        with suppress(StoreError):
            await note_player(services, interaction, day)
