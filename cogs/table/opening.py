"""Opening a table in a channel, or a solo game in a DM."""

from dataclasses import replace

import discord

from bot.i18n import _
from bot.tables import seating
from bot.tables.table import Pace, RefusalError
from cogs.channel_context import ChannelContext
from cogs.error_handler import person
from cogs.services import Services
from cogs.table.game_ui import AnyGameUI


def _require_permissions(interaction: discord.Interaction, ui: AnyGameUI) -> None:
    may = interaction.app_permissions
    needed = {_("View Channel"): may.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed[_("Send Messages in Threads")] = may.send_messages_in_threads
    else:
        needed[_("Send Messages")] = may.send_messages
    if ui.uses_reactions:
        needed[_("Add Reactions")] = may.add_reactions
        needed[_("Read Message History")] = may.read_message_history
    if missing := [f"**{name}**" for name, granted in needed.items() if not granted]:
        text = _("I lack {permissions} here. Ask an admin to allow it, or try another channel.")
        raise RefusalError(text.format(permissions=", ".join(missing)))


async def open_table(
    services: Services,
    interaction: discord.Interaction,
    game: str,
    options: object,
    *,
    computers: int | None = None,
    pace: str | None = None,
    invited: tuple[int, ...] = (),
) -> None:
    assert interaction.channel_id is not None
    host, opener = services.host, person(interaction)
    if not opener.may_use_commands:
        raise RefusalError(seating.needs_commands())
    context = ChannelContext.of(interaction, services.servers)
    options = await services.uis[game].setup.prepare(options, context)
    table = replace(
        host.lobby(game, options, opener, interaction.guild_id, interaction.channel_id),
        pace=Pace(pace or context.settings.pace),
        invited=invited,
        language=context.language,
    )

    if interaction.guild_id is not None:
        _require_permissions(interaction, services.uis[game])
        table = await host.open(seating.with_computers(table, computers or 0))
        await services.answers.post_board(interaction, table)
    else:
        table = await host.open(seating.deal(seating.with_computers(table, computers or 1), opener))
        await services.answers.post_view(interaction, table)
