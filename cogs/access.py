"""Checking that the bot has the channel permissions a game needs, at its start and during play."""

from collections.abc import Iterable, Mapping

import discord

from bot.discord_errors import REQUEST_ERRORS
from bot.errors import RefusalError
from bot.games.types import O, S
from bot.i18n import N_, _
from bot.messages.wanted import OPEN, Access
from bot.tables.table import Table
from cogs.channel_context import is_hidden_from_bot
from cogs.game_ui.base import AnyGameUI
from cogs.server_rules.channels import Channel, in_time, is_locked, missing_to_post

ASKING_SECONDS = 1.5
"""How long to wait for Discord to say whether the bot is in a private thread.

With no answer by then, the game is started anyway.
"""


class LackingError(RefusalError):
    """A refusal because the bot lacks permissions, whose English names are `missing`."""

    def __init__(self, missing: list[str]) -> None:
        text = _("I need {permissions} here. Ask an admin to allow it, or try another channel.")
        super().__init__(text.format(permissions=permission_names(missing)))
        self.missing = missing


def permission_names(names: Iterable[str]) -> str:
    """Translate English permission names, and format them as a comma-separated list in bold."""
    return ", ".join(f"**{_(name)}**" for name in names)


def _missing(
    channel: object, may: discord.Permissions, *, reactions: bool, new_thread: bool = False
) -> list[str]:
    """The English names of the permissions that `may` lacks for a game in this channel.

    With `new_thread`, check for a game in a new thread of the channel.
    """
    missing = missing_to_post(channel, may, new_thread=new_thread)
    if reactions and not may.add_reactions:
        missing.append(N_("Add Reactions"))
    if reactions and not may.read_message_history:
        missing.append(N_("Read Message History"))
    return missing


def channel_access(
    client: discord.Client, uis: Mapping[str, AnyGameUI], table: Table[O, S]
) -> Access:
    """Return the permissions that the bot lacks in a table's channel, or that its server is down.

    Only the cache is read. An uncached channel counts as `OPEN` (nothing is wrong), and a failing
    request then reveals any problem.
    """
    if table.guild_id is None:
        return OPEN
    guild = client.get_guild(table.guild_id)
    if guild is None or guild.unavailable:
        return Access(unavailable=True)
    channel = guild.get_channel_or_thread(table.channel_id)
    if not (channel and guild.me) or (isinstance(channel, discord.Thread) and not channel.parent):
        return OPEN
    return Access(tuple(missing_in(channel, reactions=uis[table.game.name].uses_reactions)))


def missing_in(
    channel: Channel,
    may: discord.Permissions | None = None,
    *,
    reactions: bool,
    new_thread: bool = False,
) -> list[str]:
    """The English names of the permissions that the bot lacks to run a game in this channel.

    With `new_thread`, check for a new thread of the channel. The bot's permissions are read from
    the cache, unless they are given as `may`.
    """
    if may is None:
        is_hidden = is_hidden_from_bot(channel)
        may = discord.Permissions() if is_hidden else channel.permissions_for(channel.guild.me)
    if not may.view_channel:
        return [N_("View Channel")]  # Without it, every other permission reads as missing too.
    missing = _missing(channel, may, reactions=reactions, new_thread=new_thread)
    if new_thread and not may.create_public_threads:
        missing.append(N_("Create Public Threads"))
    if is_locked(channel, may):
        missing.append(N_("Manage Threads"))
    return missing


def can_run_in_new_thread(channel: discord.TextChannel, ui: AnyGameUI) -> bool:
    """True if the bot has the permissions to create a thread here and run this game in it."""
    return not missing_in(channel, reactions=ui.uses_reactions, new_thread=True)


def thread_parent(
    interaction: discord.Interaction, ui: AnyGameUI, command: str
) -> discord.TextChannel:
    """Return the channel in which to create a thread for the user's game.

    If no thread can be created, refuse, and tell the user where to run `command` instead.
    """
    channel, asker, bot = interaction.channel, interaction.permissions, interaction.app_permissions
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    if not isinstance(channel, discord.TextChannel):
        text = _("I cannot make a thread from here. Use `{command}` in another channel or thread.")
    elif not (asker.create_public_threads and asker.send_messages_in_threads):
        text = _("You need permission to start threads here. Try `{command}` in another channel.")
    elif missing := _missing(channel, bot, reactions=ui.uses_reactions, new_thread=True):
        raise LackingError(missing)
    elif not bot.create_public_threads:
        text = _(
            "Make a thread, and use `{command}` there. "
            "I would do it for you if an admin gave me **Create Public Threads**."
        )
    else:
        return channel
    raise RefusalError(text.format(command=command))


async def require_access(interaction: discord.Interaction, *, reactions: bool) -> None:
    """Refuse to start a game where the bot cannot post, or cannot use the `reactions` it needs."""
    channel, may = interaction.channel, interaction.app_permissions
    if missing := _missing(channel, may, reactions=reactions):
        raise LackingError(missing)
    if is_locked(channel, may):
        raise RefusalError(_("This thread is locked. Unlock it, or try another channel."))
    if isinstance(channel, discord.Thread) and channel.is_private() and not may.manage_threads:
        assert interaction.client.user is not None
        asking = _is_shut_out(channel, interaction.client.user.id)
        [is_shut_out] = await in_time([asking], ASKING_SECONDS)
        if is_shut_out:
            text = _("I am not in this private thread. To let me in, mention me here, then retry.")
            raise RefusalError(text)


async def _is_shut_out(thread: discord.Thread, user_id: int) -> bool:
    try:
        await thread.fetch_member(user_id)
    except REQUEST_ERRORS as error:
        return isinstance(error, discord.Forbidden | discord.NotFound)
    return False
