"""Opening a table, either for an interaction or without one."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.errors import RefusalError
from bot.games.types import Presence
from bot.i18n import _
from bot.moderation.limits import INVITATIONS, TABLES, LimitError
from bot.moderation.writing import server_bar
from bot.tables import seating
from bot.tables.kinds import IN_DM, IN_SERVER, Kind
from bot.tables.table import AnyTable, Pace, Person
from cogs.access import require_access
from cogs.channel_context import ChannelContext
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.options import PACE, Computers
from cogs.people import require_player
from cogs.server_rules.channels import asker_may_post
from cogs.services import Services
from cogs.table import penalties


@dataclass(frozen=True, slots=True)
class Setup:
    """The settings for a new table. A `pace` of None means the server's default."""

    options: Any
    computers: int | None = None
    pace: str | None = None
    invited: tuple[int, ...] = ()
    rematch_of: str | None = None
    kind: Kind | None = None
    """The `Kind` subclass instance that gives the table special rules.

    None means an ordinary game in a server or a DM.
    """
    is_typed: bool = False
    """True if the host has just entered the options, and False if they are copied from a table.

    A penalty text that may not be posted is refused if True, and silently dropped if False.
    """

    @staticmethod
    def of_values(ui: AnyGameUI, values: Mapping[str, Any], user_id: int) -> "Setup":
        """Build a setup from the `start` command's option values, with defaults for the rest."""
        options = ui.game.options_type()
        for option in ui.options:
            if option.name in values and not isinstance(option, Computers):
                options = option.set(options, values[option.name], user_id)
        return Setup(options, values.get(Computers.name), values.get(PACE.name), is_typed=True)

    @staticmethod
    def of_table(table: AnyTable) -> "Setup":
        return Setup(table.options, len(table.seats(Presence.COMPUTER)), table.pace)


async def new_lobby(
    services: Services,
    ui: AnyGameUI,
    setup: Setup,
    host: Person | None,
    context: ChannelContext,
    interaction: discord.Interaction | None = None,
) -> AnyTable:
    """Return a lobby for the context's channel, with the host seated if there is one.

    The lobby is not yet stored or shown. The caller passes it to `TableManager.open` for that.
    """
    guild_id = context.guild_id
    for other in services.tables.of_guild(guild_id) if guild_id and setup.rematch_of else ():
        if other.rematch_of == setup.rematch_of:
            raise RefusalError(
                _("The rematch is in {thread}.").format(thread=f"<#{other.channel_id}>")
            )
    kind = setup.kind or (IN_SERVER if guild_id else IN_DM)
    options = await ui.prepare(setup.options, context)
    if not (host and setup.is_typed):
        options = await penalties.copied(services, context, ui.game, options, interaction)
    elif penalty := penalties.penalty_in(ui.game, options):
        bar = server_bar(services.holds, guild_id, host.hash)
        await penalties.require_allowed(services, context, penalty, bar, interaction)
    table = replace(
        services.tables.lobby(ui.game, options, host, guild_id, context.channel_id, kind),
        pace=Pace(setup.pace or context.settings.pace),
        invited=setup.invited,
        rematch_of=setup.rematch_of,
        language=context.language,
    )
    fewest = 0 if kind.in_server else ui.game.seats[0] - 1
    return seating.with_computers(table, setup.computers or fewest)


@asynccontextmanager
async def counting_opening(services: Services, table: AnyTable) -> AsyncIterator[AnyTable]:
    """Count a new table towards its host's rate limit and yield it. Over the limit, refuse instead.

    If a game is rematched repeatedly, only the first rematch pings its players: later ones are
    yielded with `invited` empty. Special kinds of table limit their own invitations.
    """
    limits, guild_id = services.limits, table.guild_id
    async with limits.counting(TABLES, guild_id, table.host, table.id), AsyncExitStack() as stack:
        if table.invited and table.rematch_of and table.kind == IN_SERVER:
            try:
                await stack.enter_async_context(
                    limits.counting(INVITATIONS, guild_id, table.rematch_of)
                )
            except LimitError:
                table = replace(table, invited=())
        yield table


async def open_table(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, setup: Setup
) -> None:
    """Open a lobby in the interaction's channel. In a DM, deal a game against computers at once."""
    tables, messages, in_server = services.tables, services.messages, bool(interaction.guild_id)
    if in_server:
        await require_access(interaction, reactions=ui.uses_reactions)
        if not asker_may_post(interaction):  # The user could not ping anyone here themselves.
            setup = replace(setup, invited=())
    elif ui.game.fewest_people > 1:
        raise RefusalError(_("This game needs more people. Start it in a channel on a server."))
    context = ChannelContext.of(interaction, services.servers)
    host = require_player(interaction, services.holds)
    table = await new_lobby(services, ui, setup, host, context, interaction)
    if in_server:
        async with (
            messages.seating(interaction, table),
            messages.posting_board(interaction, table),
            counting_opening(services, table) as counted,
        ):
            await tables.open(counted)
    else:
        async with messages.posting_view(interaction, table):
            await tables.open(seating.dealt(table))
