"""Advancing each channel's daily rounds at midnight and sending its post, one channel at a time."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.daily import queries as daily_queries
from bot.daily_prompt import queries, schedule
from bot.daily_prompt.model import Round, Rounds
from bot.daily_prompt.schedule import DueChannel
from bot.decks.removed import prompt_key
from bot.discord_errors import (
    ChannelGoneError,
    DeliveryError,
    MissingPermissionsError,
    TemporaryError,
    classifying_errors,
)
from bot.errors import RefusalError
from bot.i18n import speaking
from bot.messages import single
from bot.moderation import copies
from bot.scores import seasons
from bot.scores.seasons import Leaders
from bot.ui.layout import Block, Gap, Layout, Text, trimmed
from cogs.access import missing_in
from cogs.channel_context import ChannelContext
from cogs.daily.layouts import yesterdays_best
from cogs.daily.playing import daily_ui
from cogs.daily_prompt import post
from cogs.daily_prompt import rounds as channel_rounds
from cogs.daily_prompt.buttons import heading
from cogs.daily_prompt.result import Result, result_of
from cogs.moderation import removing
from cogs.rackare.ui import RackareUI
from cogs.seasons import champion_lines
from cogs.server_rules.channels import (
    Channel,
    find_channel,
)
from cogs.services import Services

log = logging.getLogger(__name__)

GAP_SECONDS = 0.5
"""The pause between channels, which leaves CPU time and Discord's rate limit for live games."""
RETRY_SECONDS = 60
"""The delay before retrying a channel's daily post after a temporary failure.

It is short enough that Discord still remembers the message's nonce, and drops a duplicate.
"""
BLOCKED_SECONDS = 15 * 60


class DailyPoster:
    """Handles `schedule.TIMER`. Each run processes one due channel, and sets the timer again."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._is_busy = False

    async def run(self, _subject: str) -> None:
        timers, now = self._services.timers, self._services.tables.now
        if self._is_busy:
            timers.set(schedule.TIMER, now() + GAP_SECONDS)
            return
        self._is_busy = True
        next_at: float | None = now() + RETRY_SECONDS  # Used if an error is raised.
        try:
            if await process_next_due(self._services):
                next_at = now() + GAP_SECONDS
            else:
                next_at = await schedule.first_due(self._services.database)
        finally:
            self._is_busy = False
            if not timers.is_set(schedule.TIMER):
                timers.set(schedule.TIMER, next_at)


async def process_next_due(services: Services) -> bool:
    """Advance the rounds of the channel that has been due longest, and send its post if needed.

    Returns False if no channel is due.
    """
    database, now = services.database, services.tables.now()
    retry_at = now + RETRY_SECONDS
    if (due := await schedule.claim(database, now, retry_at)) is None:
        return False
    rounds = await channel_rounds.current(services, due.guild_id, due.id)
    next_at = services.servers[due.guild_id].calendar.start_of(rounds.today + 1)
    is_posted = rounds.answering and rounds.answering.post_id
    needs_post = rounds.is_running and not (is_posted or due.stopped)
    try:
        if needs_post and not await _post(services, due, rounds):
            next_at = min(next_at, now + BLOCKED_SECONDS)
    except ChannelGoneError:
        await schedule.delete_channel(database, due.id)
    except DeliveryError as error:
        log.warning("The day's post in channel %s could not be sent (%s).", due.id, error)
        services.troubles.note_error(due.guild_id, due.id, error)
        seconds = RETRY_SECONDS if isinstance(error, TemporaryError) else BLOCKED_SECONDS
        next_at = min(next_at, now + seconds)
    async with database.transaction() as store:
        await schedule.release(store, due.id, retry_at, next_at)
    return True


async def _channel_to_post_in(services: Services, due: DueChannel) -> Channel | None:
    """Return the channel to post in, or None if its server is unavailable.

    Raises MissingPermissionsError if the bot may not post there, which saves a failing request.
    """
    guild = services.client.get_guild(due.guild_id)
    if guild is None or guild.unavailable:
        return None
    with classifying_errors():
        channel = await find_channel(guild, due.id)
    if channel is None:
        raise MissingPermissionsError(["View Channel"])
    if guild.me and (missing := missing_in(channel, reactions=False)):
        raise MissingPermissionsError(missing)
    return channel


async def _post(services: Services, due: DueChannel, rounds: Rounds) -> bool:
    """Deal today's round if needed, and send its post.

    Return False if the server is unavailable, or there is no prompt that the channel may show.
    """
    if (channel := await _channel_to_post_in(services, due)) is None:
        return False
    context, database = ChannelContext.of_channel(channel, services.servers), services.database
    if rounds.needs_deal:
        with suppress(RefusalError):  # The decks are too small.
            rounds = await channel_rounds.deal_today(services, context, rounds.today)
    today = rounds.answering
    if not (today and today.text and today.may_be_shown(age_restricted=context.age_restricted)):
        return False
    counted = rounds.counted_today
    may_show = counted and counted.may_be_shown(age_restricted=context.age_restricted)
    result = await result_of(services, channel.guild, counted) if counted and may_show else None
    month = context.settings.calendar.month_at(services.tables.now())
    champions = await seasons.unannounced_champions(database, due.guild_id, month)
    with speaking(context.language):
        layouts = await _layouts(services, channel, rounds, today, result, champions)
    keys = {prompt_key(today.text), *(result.keys if result else ())}
    keys = await queries.note_post_keys(database, today.id, keys)  # Includes earlier attempts'.
    message_id = await _send(services, channel, today, layouts)
    async with database.transaction() as store:
        await queries.change_round(store, today.id, post_id=message_id)
        await copies.note_shared(store, due.guild_id, due.id, message_id, keys)
        await seasons.note_announced(store, due.guild_id, champions)
    if keys & services.library.removals[due.guild_id].keys:  # A text was removed during the send.
        await removing.apply_in(services, due.guild_id, 0)
    return True


async def _send(services: Services, channel: Channel, today: Round, layouts: list[Layout]) -> int:
    """Send the daily post, unless an earlier attempt succeeded. Return its message id."""
    if (tried_at := today.post_tried_at) is None:
        tried_at = services.tables.now()
        await queries.change_round(services.database, today.id, post_tried_at=tried_at)
    elif found := await single.find(services.client, channel.id, post.answer_id(today), tried_at):
        return found
    assert isinstance(channel, discord.abc.Messageable)
    return await single.post(channel, f"{today.id:x}-{int(tried_at * 1000):x}", *layouts)


async def _layouts(
    services: Services,
    channel: Channel,
    rounds: Rounds,
    today: Round,
    result: Result | None,
    champions: Iterable[Leaders],
) -> list[Layout]:
    """Return the full post, and a fallback with no players' text in case Discord rejects it."""
    guild, settings = channel.guild, services.servers[channel.guild.id]
    may_attach = guild.me is None or channel.permissions_for(guild.me).attach_files
    hands = await daily_queries.of_server(services.database, guild.id, rounds.today - 1)

    def layout(above: list[Block], below: list[Block]) -> Layout:
        prompt = post.prompt(rounds, today, settings.calendar)
        blocks = Text(heading(rounds.today)), *above, *prompt, Gap(), *below
        return trimmed(blocks, RackareUI.accent)

    above = post.result(result, with_picture=settings.pictures and may_attach) if result else []
    ui = daily_ui(services)
    below = [*champion_lines(services.uis, champions), *yesterdays_best(ui, hands)]
    return [layout(above, below), layout([], yesterdays_best(ui, ()))]
