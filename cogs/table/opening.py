"""Opening a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.errors import RefusalError
from bot.games.types import Presence
from bot.i18n import _
from bot.tables import seating
from bot.tables.table import NO_CHANNEL, AnyTable, Challenge, Pace
from cogs.access import require_access
from cogs.channel_context import ChannelContext
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.options import PACE, Computers
from cogs.people import require_player
from cogs.services import Services
from cogs.table.ended_games import EndedGame


@dataclass(frozen=True, slots=True)
class Setup:
    """What a table is opened with. A pace of None is the server's."""

    options: Any
    computers: int | None = None
    pace: str | None = None
    invited: tuple[int, ...] = ()
    challenge: Challenge | None = None
    rematch_of: str | None = None

    @staticmethod
    def of_values(ui: AnyGameUI, values: Mapping[str, Any], user_id: int) -> "Setup":
        """These options of `start`, and the defaults of all others."""
        options = ui.game.options_type()
        for option in ui.options:
            if option.name in values and not isinstance(option, Computers):
                options = option.set(options, values[option.name], user_id)
        return Setup(options, values.get(Computers.name), values.get(PACE.name))

    @staticmethod
    def of_table(table: AnyTable) -> "Setup":
        return Setup(table.options, len(table.seats(Presence.COMPUTER)), table.pace)

    @staticmethod
    def of_rematch(ended: EndedGame, user_id: int) -> "Setup":
        """The same again, with all who stayed to the end invited by this user."""
        invited = tuple(other for other in ended.stayed if other and 0 < other != user_id)
        computers = ended.stayed.count(None)
        return Setup(ended.options, computers, ended.pace, invited, rematch_of=ended.id)


async def new_lobby(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, setup: Setup
) -> AnyTable:
    """A lobby with the asker as its host, which has yet to be given a channel and opened."""
    for other in services.tables.of_guild(interaction.guild_id or 0) if setup.rematch_of else ():
        if other.rematch_of == setup.rematch_of:
            raise RefusalError(
                _("The rematch is in {thread}.").format(thread=f"<#{other.channel_id}>")
            )
    context = ChannelContext.of(interaction, services.servers)
    host, options = require_player(interaction), await ui.prepare(setup.options, context)
    table = replace(
        services.tables.lobby(ui.game, options, host, interaction.guild_id, NO_CHANNEL),
        pace=Pace(setup.pace or context.settings.pace),
        invited=setup.invited,
        challenge=setup.challenge,
        rematch_of=setup.rematch_of,
        language=context.language,
    )
    fewest = 0 if interaction.guild_id else ui.game.seats[0] - 1
    return seating.with_computers(table, setup.computers or fewest)


async def open_table(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, setup: Setup
) -> None:
    """Open a lobby in the asker's channel, or in a DM, deal them a game at once."""
    assert interaction.channel_id is not None
    tables, messages, in_server = services.tables, services.messages, bool(interaction.guild_id)
    if in_server:
        await require_access(interaction, ui)
    elif ui.game.fewest_people > 1:
        raise RefusalError(_("This game takes company. Start it in a channel on a server."))
    table = await new_lobby(services, interaction, ui, setup)
    table = replace(table, channel_id=interaction.channel_id)
    if in_server:
        async with messages.seating(interaction, table), messages.posting_board(interaction, table):
            await tables.open(table)
    else:
        async with messages.posting_view(interaction, table):
            await tables.open(seating.dealt(table))
