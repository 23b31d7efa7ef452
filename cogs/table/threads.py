"""Creating a thread and opening a lobby in it, as the **In a thread** button does."""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.discord_errors import logging_failures
from bot.errors import RefusalError
from bot.i18n import _
from bot.tables.table import NO_CHANNEL
from bot.text import shorten
from bot.ui import replies
from bot.ui.layout import Layout, Text
from cogs import refusals
from cogs.access import thread_parent
from cogs.channel_context import ChannelContext
from cogs.double_clicks import DoubleClicks
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.people import name_of, require_player
from cogs.services import Services
from cogs.table.opening import Setup, counting_opening, new_lobby
from cogs.table.rematch import find_ended

NAME_LIMIT = 100


async def open_in_thread(
    services: Services,
    interaction: discord.Interaction,
    ui: AnyGameUI,
    setup: Setup,
    *others: str,
    subcommand: str = "start",
) -> Layout:
    """Open a lobby in a new thread, and return a layout that links to the thread.

    The thread's name joins the game's title, the user's name and the texts in `others`. If no
    thread can be made, a `RefusalError` tells the user to make one and run `subcommand` there.
    """
    command = f"/{ui.game.name} {subcommand}"
    parent = thread_parent(interaction, ui, command)
    context = ChannelContext.of(interaction, services.servers)
    host = require_player(interaction, services.holds)
    table = await new_lobby(services, ui, setup, host, context, interaction)
    table = replace(table, channel_id=NO_CHANNEL)  # It has none until the thread is made.
    services.tables.require_room(table)  # No thread is made for a table that would be refused.
    async with counting_opening(services, table) as counted:
        # A private message that was clicked can be edited. Anything else needs a new response.
        await replies.acknowledge(interaction, thinking=not replies.is_private(interaction))
        name = shorten(" · ".join([ui.title, name_of(interaction.user), *others]), NAME_LIMIT)
        if (thread := await try_create_thread(parent, name)) is None:
            text = _("Discord did not let me make a thread. Make one, and use `{command}` there.")
            raise RefusalError(text.format(command=command))
        await services.tables.open(replace(counted, channel_id=thread.id))
    with logging_failures("A host could not be added to their thread"):
        await thread.add_user(interaction.user)  # Only a thread's members are notified.
    return Layout((Text(_("Your table is in {thread}.").format(thread=thread.mention)),))


async def try_create_thread(parent: discord.TextChannel, name: str) -> discord.Thread | None:
    """Create a public thread that is archived after an idle week. None if the request fails."""
    with logging_failures("A thread could not be made"):
        return await create_thread(parent, name)
    return None


async def create_thread(parent: discord.TextChannel, name: str) -> discord.Thread:
    kind = discord.ChannelType.public_thread
    return await parent.create_thread(name=name, type=kind, auto_archive_duration=10080)


class Threads(commands.Cog):
    """Handles the **In a thread** button."""

    def __init__(self, services: Services) -> None:
        self.services = services
        services.router.add(refusals.THREAD, self._click)
        self._double_clicks = DoubleClicks()

    @handles_errors
    async def _click(self, interaction: discord.Interaction, rest: str) -> None:
        game, kind, table_id, *_more = *rest.split(":"), "", ""
        ui = self.services.ui_named(game)
        if kind == refusals.LIKE and (
            seats := refusals.free_seats_text(self.services, interaction, game)
        ):
            await replies.edit_private(interaction, Layout((Text(seats),)))
            return
        with self._double_clicks.once(
            interaction, _("You already have a thread. The link to it is above.")
        ):
            setup = await self._setup(interaction, ui, kind, table_id)
            thread_link = await open_in_thread(self.services, interaction, ui, setup)
        await replies.edit_private(interaction, thread_link)

    async def _setup(
        self, interaction: discord.Interaction, ui: AnyGameUI, kind: str, table_id: str
    ) -> Setup:
        """Rebuild the settings of a game that found no room in the channel, to open it in a thread.

        They are copied from the table or ended game `table_id`, or else read from the clicked
        message. `kind` is `REMATCH` to invite the old players, or `LIKE` to copy only the settings.
        """
        user_id, table = interaction.user.id, self.services.tables.by_id.get(table_id)
        if table and kind == refusals.LIKE:
            return Setup.of_table(table)
        if ended := await find_ended(self.services, table_id):
            setup = ended.setup(user_id)
            return (
                setup if kind == refusals.REMATCH else replace(setup, invited=(), rematch_of=None)
            )
        options, quoted = ui.start_options, refusals.quoted_options(interaction)
        values = {name: options[name].from_markdown(text) for name, text in quoted.items()}
        return Setup.of_values(ui, values, user_id)
