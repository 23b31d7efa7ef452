"""Opening a table in a channel."""

from dataclasses import replace

import discord

from bot.host import seating
from bot.host.table import Pace, RefusalError
from bot.i18n import _
from cogs.guard import person
from cogs.services import Services


async def open_lobby(
    services: Services,
    interaction: discord.Interaction,
    game: str,
    options: object,
    *,
    computers: int | None = None,
    pace: Pace = Pace.LIVE,
    called: tuple[int, ...] = (),
) -> None:
    assert interaction.channel_id is not None
    if interaction.guild_id is None:
        raise RefusalError(_("This game needs a server. Start it in a channel there."))
    table = services.host.lobby(
        game, options, person(interaction), interaction.guild_id, interaction.channel_id
    )
    table = seating.with_computers(replace(table, pace=pace, called=called), computers or 0)
    await services.answers.post_board(interaction, await services.host.open(table))
