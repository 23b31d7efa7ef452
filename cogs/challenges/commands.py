"""The `challenge` command, which opens a two-player table and invites a friend to it."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.challenges import limits, queries
from bot.challenges.rules import Challenge, between_two_text
from bot.errors import RefusalError
from bot.i18n import N_, _
from bot.tables.table import Pace
from bot.text import escape_name
from bot.ui.replies import send_ephemeral
from cogs.command_scope import OTHER_TABLE
from cogs.error_handler import handles_errors
from cogs.game_ui.base import AnyGameUI
from cogs.people import name_of, require_player, require_server
from cogs.server_rules.channels import require_asker_may_post
from cogs.services import Services
from cogs.table.opening import Setup, open_table
from cogs.table.rematch import EndedGame
from cogs.table.threads import open_in_thread


class Challenges(commands.Cog):
    """Adds the `challenge` command to each game that two people can play as a single round."""

    def __init__(self, services: Services) -> None:
        self.services = services
        description = N_("One hand against a friend, in a thread, with two days a move")
        for ui in services.uis.values():
            if ui.game.one_round is not None:
                group = services.commands_of(ui)
                add = group.command(name="challenge", description=description, extras=OTHER_TABLE)
                add(self._command)

    @app_commands.describe(player=N_("Who to challenge"))
    @handles_errors
    async def _command(self, interaction: discord.Interaction, player: discord.User) -> None:
        await _challenge(self.services, interaction, self.services.ui_asked(interaction), player)


async def _challenge(
    services: Services,
    interaction: discord.Interaction,
    ui: AnyGameUI,
    friend: discord.User | discord.Member,
) -> None:
    require_server(interaction)
    if friend.bot or friend.id == interaction.user.id:
        raise RefusalError(_("You can only challenge another person."))
    channel = interaction.channel
    permissions = (
        channel.permissions_for(friend) if channel and isinstance(friend, discord.Member) else None
    )
    if not (permissions and permissions.view_channel and permissions.use_application_commands):
        text = _("{name} cannot play in this channel. Try one that you both use.")
        raise RefusalError(text.format(name=escape_name(name_of(friend))))
    await _offer(services, interaction, ui, friend.id, name_of(friend))


async def rematch(services: Services, interaction: discord.Interaction, ended: EndedGame) -> None:
    """Open a new challenge from the user who clicked **Rematch** to their opponent in `ended`.

    Raise `RefusalError` if the user did not play in it, or the opponent is no longer known.
    """
    ui, others = services.uis[ended.game], dict(ended.names)
    if others.pop(interaction.user.id, None) is None:
        raise RefusalError(between_two_text(ended.game))
    if (friend_id := max(others, default=0)) <= 0:
        text = _("I no longer know who your opponent was. Use `/{game} challenge` instead.")
        raise RefusalError(text.format(game=ended.game))
    await _offer(services, interaction, ui, friend_id, others[friend_id], ended.id)


async def _offer(
    services: Services,
    interaction: discord.Interaction,
    ui: AnyGameUI,
    friend_id: int,
    name: str,
    rematch_of: str | None = None,
) -> None:
    """Open a table that challenges a friend, whose name is `name`.

    It opens in the current thread if that is public and has no table, or else in a new thread.
    `rematch_of` is the id of the previous game, if this is a rematch.
    """
    guild_id, user_id = require_server(interaction), interaction.user.id
    require_player(interaction, services.holds)
    pair = {user_id, friend_id}
    for table in services.tables.of_guild(guild_id):
        if isinstance(table.kind, Challenge) and {table.kind.friend, *table.people} == pair:
            text = _("You two have a challenge open already, in {thread}.")
            raise RefusalError(text.format(thread=f"<#{table.channel_id}>"))
    wins = await queries.score(services.database, guild_id, ui.game.name, user_id, friend_id)
    offered = Challenge(friend_id, wins)
    setup = Setup(ui.game.one_round, 0, Pace.RELAXED, (friend_id,), rematch_of, offered)
    # A private thread is not used, because mentioning the friend would add them to it.
    here = interaction.channel
    is_public_thread = isinstance(here, discord.Thread) and not here.is_private()
    async with limits.counting(services.database, services.tables.now(), user_id, friend_id, name):
        if is_public_thread and not services.tables.in_channel(interaction.channel_id or 0):
            require_asker_may_post(interaction)  # The lobby mentions the friend.
            await open_table(services, interaction, ui, setup)
        else:
            thread_link = await open_in_thread(
                services, interaction, ui, setup, name, subcommand="challenge"
            )
            await send_ephemeral(interaction, thread_link)
