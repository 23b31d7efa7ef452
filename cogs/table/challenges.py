"""Challenging a friend to one round in a thread, and the limits that keep it from pestering."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.errors import RefusalError
from bot.i18n import _
from bot.store import challenges
from bot.store.errors import StoreError
from bot.tables import seating
from bot.tables.table import DAY, Challenge, Pace
from bot.text import escape_name
from bot.ui.replies import send_ephemeral
from cogs.game_ui.base import AnyGameUI
from cogs.game_ui.table_view import countdown
from cogs.people import name_of, require_server
from cogs.services import Services
from cogs.table.ended_games import EndedGame
from cogs.table.opening import Setup, open_table
from cogs.table.threads import open_in_thread

UNANSWERED_SECONDS = 7 * DAY
"""How long a challenge that is not accepted keeps its maker from sending that friend another."""
UNANSWERED_A_DAY = 5


async def challenge(
    services: Services,
    interaction: discord.Interaction,
    ui: AnyGameUI,
    friend: discord.User | discord.Member,
) -> None:
    require_server(interaction)
    if friend.bot or friend.id == interaction.user.id:
        raise RefusalError(_("A challenge takes a friend. Name a person other than yourself."))
    channel = interaction.channel
    may = (
        channel.permissions_for(friend) if channel and isinstance(friend, discord.Member) else None
    )
    if not (may and may.view_channel and may.use_application_commands):
        text = _("{name} cannot play in this channel. Try one that you both use.")
        raise RefusalError(text.format(name=escape_name(name_of(friend))))
    await _offer(services, interaction, ui, friend.id, name_of(friend))


async def rematch(
    services: Services, interaction: discord.Interaction, ui: AnyGameUI, ended: EndedGame
) -> None:
    """Challenge the other player of a challenge that has ended."""
    others = dict(ended.challengers)
    if others.pop(interaction.user.id, None) is None:
        raise RefusalError(seating.between_two_text(ended.game))
    if (friend_id := max(others, default=0)) <= 0:
        text = _("Your opponent is no longer on record. `/{game} challenge` starts afresh.")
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
    """Open the challenge in the asker's thread if that is free, and otherwise in a new one."""
    guild_id, user_id = require_server(interaction), interaction.user.id
    for table in services.tables.of_guild(guild_id):
        if table.challenge and {table.challenge.friend, *table.people} == {user_id, friend_id}:
            text = _("You two have a challenge open already, in {thread}.")
            raise RefusalError(text.format(thread=f"<#{table.channel_id}>"))
    wins = await challenges.score(services.database, guild_id, ui.game.name, user_id, friend_id)
    offered = Challenge(friend_id, wins)
    setup = Setup(ui.game.one_round, 0, Pace.RELAXED, (friend_id,), offered, rematch_of)
    # A private thread is not used, since the mention would let the friend into it.
    here = interaction.channel
    is_public_thread = isinstance(here, discord.Thread) and not here.is_private()
    async with _counting(services, user_id, offered, name):
        if is_public_thread and not services.tables.in_channel(interaction.channel_id or 0):
            await open_table(services, interaction, ui, setup)
        else:
            thread_link = await open_in_thread(services, interaction, ui, setup, name)
            await send_ephemeral(interaction, thread_link)


@asynccontextmanager
async def _counting(
    services: Services, user_id: int, offered: Challenge, name: str
) -> AsyncIterator[None]:
    """Refuse a challenge too many. This one counts from now on, unless the block raises."""
    now, friend_id = services.tables.now(), offered.friend
    async with services.database.transaction() as store:
        await challenges.delete_before(store, now - UNANSWERED_SECONDS)
        unanswered = await challenges.unanswered(store, user_id)
        if friend_id in unanswered:
            text = _(
                "{name} has not accepted your last challenge. "
                "You can ask again {when}, and they can challenge you at any time."
            )
            when = countdown(unanswered[friend_id] + UNANSWERED_SECONDS)
            raise RefusalError(text.format(name=escape_name(name), when=when))
        # Someone who has been forgotten since their challenge could now be any stranger.
        by_forgotten = await challenges.unanswered(store, challenges.FORGOTTEN)
        if friend_id in by_forgotten and not any(offered.wins):
            text = _("{name} can be challenged again {when}, and can challenge you at any time.")
            when = countdown(by_forgotten[friend_id] + UNANSWERED_SECONDS)
            raise RefusalError(text.format(name=escape_name(name), when=when))
        if len(recent := [at for at in unanswered.values() if at > now - DAY]) >= UNANSWERED_A_DAY:
            text = _("{count} of your challenges have not been accepted. Try again {when}.")
            raise RefusalError(text.format(count=len(recent), when=countdown(min(recent) + DAY)))
        await challenges.add(store, user_id, friend_id, now)
    try:
        yield
    except Exception:
        with suppress(StoreError):
            await challenges.remove(services.database, user_id, friend_id)
        raise
