"""Removing a text from a server, for **Strike**, `/decks hide` and `/scores remove`.

The removal is stored first, and from then on the text is refused. `apply` then deletes its copies.
A timer repeats that work, in case a copy was being made meanwhile or the bot crashed.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import discord

from bot.daily_prompt import erasing as daily_prompts
from bot.daily_prompt import schedule as prompt_schedule
from bot.decks.model import Deck
from bot.decks.removed import Removed
from bot.discord_errors import (
    ArchivedError,
    ChannelGoneError,
    DeliveryError,
    RepostError,
    classifying_errors,
)
from bot.errors import GameOverError, RefusalError
from bot.i18n import _
from bot.moderation import copies, striking
from bot.moderation.writing import bar_at
from bot.scores import highlights
from bot.store import suggestions
from bot.store.errors import StoreError
from bot.tables.table import AnyTable
from bot.timers import Timer
from cogs.services import Services

log = logging.getLogger(__name__)

JOB = "apply_removals"
SOON_SECONDS = 60
RETRY_SECONDS = 3600
"""The delay before retrying to delete a message that shows a removed text."""
HIDDEN_A_SERVER = 1000
LINKS_SHOWN = 5


async def apply_in(services: Services, guild_id: int, seconds: float) -> None:
    """Schedule the server's removals to be applied after this many seconds."""
    await services.timers.store(Timer(JOB, str(guild_id)), services.tables.now() + seconds)


async def strike(services: Services, guild_id: int, keys: Iterable[int]) -> None:
    """Remove the texts with these hashes from a server. Unlike `hide`, store only the hashes.

    Copies in games and messages remain until the caller runs `apply`, or a timer does so.
    """
    await apply_in(services, guild_id, SOON_SECONDS)
    await services.library.removals.strike(guild_id, keys)


async def hide(services: Services, guild_id: int, card: str) -> None:
    """Remove the card with this text from a server, until `restore` allows it again.

    Copies in games and messages remain until the caller runs `apply`, or a timer does so.
    """
    if len(services.library.removals[guild_id].hidden) >= HIDDEN_A_SERVER:
        text = _("A server can hide {count} cards. Export the deck and edit it instead.")
        raise RefusalError(text.format(count=HIDDEN_A_SERVER))
    await apply_in(services, guild_id, SOON_SECONDS)
    await services.library.removals.hide(guild_id, card)


async def restore(services: Services, guild_id: int, text: str) -> None:
    """Undo a moderator's removal of a text from a server.

    Past winning sentences that were hidden because they contain it are shown again.
    """
    removals = services.library.removals
    async with removals.transaction(guild_id) as store:
        await removals.restore(store, guild_id, [text])
    await apply_in(services, guild_id, 0)


async def apply(services: Services, guild_id: int) -> list[str]:
    """Delete all copies of the server's removed texts.

    Returns lines for the moderator's reply, which say where a text may still be showing.
    """
    try:
        amended, undeleted, was_in_own = await _apply(services, guild_id)
    except StoreError as error:
        log.warning("%s", error)
        return [_("⚠️ My database failed, so it is still showing. I try again in a minute.")]
    left = (
        [_("It was one of this server's own cards, and I have deleted it.")] if was_in_own else []
    )
    if not await services.messages.are_up_to_date(amended):
        text = _(
            "⚠️ Discord has not let me change every message yet. "
            "I keep trying. Meanwhile you can delete any that shows it."
        )
        left.append(text)
    if undeleted:
        text = _("⚠️ I could not delete a message that shows it. Delete it yourself: {links}")
        left.append(text.format(links=" ".join(undeleted[:LINKS_SHOWN])))
    return [
        *left,
        _("-# If an old result still shows it, delete that message. I cannot."),
    ]


def cards_stay_text() -> str:
    """Return a note telling a moderator that a removed sentence's cards stay in the decks."""
    return _("Its cards came from the decks, and stay there. `/decks hide` takes one out.")


async def run_timer(services: Services, subject: str) -> None:
    applied = await _apply(services, int(subject))
    if applied.undeleted and not services.timers.is_set(Timer(JOB, subject)):
        await apply_in(services, int(subject), RETRY_SECONDS)


class _Applied(NamedTuple):
    amended: list[str]
    """The ids of the tables whose messages showed a removed text."""
    undeleted: list[str]
    """Links to the messages with a removed text that could not be deleted."""
    was_in_own: bool
    """True if a card removed by `strike` was deleted from a deck of cards that members have
    typed in. Imported decks are never changed.
    """


async def _apply(services: Services, guild_id: int) -> _Applied:
    database, removed = services.database, services.library.removals[guild_id]
    amended = await from_tables(services, guild_id, removed)
    deleted, undeleted = await _delete_shared_lists(services, guild_id, removed)
    await daily_prompts.apply_removals(database, guild_id, removed, deleted, services.tables.now())
    services.timers.set(prompt_schedule.TIMER, services.tables.now())
    await suggestions.delete_removed(database, guild_id, removed)
    await highlights.apply_removals(database, guild_id, removed)
    was_in_own = await services.library.delete_struck(guild_id)
    for ui in services.uis.values():
        if ui.game.typed_text and (fields := ui.game.typed_text.option_fields):
            await copies.clear_options(database, guild_id, fields, removed)
    if services.library.removals[guild_id] != removed:  # The removals changed meanwhile.
        await apply_in(services, guild_id, SOON_SECONDS)
    return _Applied(amended, undeleted, was_in_own)


def tables_of(services: Services, guild_id: int) -> list[AnyTable]:
    """Return a server's tables, including those that have ended and are still in memory."""
    return [table for table in services.tables.by_id.values() if table.guild_id == guild_id]


async def amend(services: Services, table_id: str, change: Callable[[AnyTable], AnyTable]) -> None:
    """Change a table whether or not it has ended. Nothing is stored if nothing would change."""
    if (table := services.tables.by_id.get(table_id)) and change(table) is not table:
        try:
            await services.tables.change(table_id, change)
        except GameOverError:
            await services.tables.rewrite(table_id, change)


async def from_tables(services: Services, guild_id: int, removed: Removed) -> list[str]:
    """Take removed texts out of a server's tables.

    Return the ids of those that had shown one publicly.

    A table where the card was only in a player's hand is not returned, so the reply cannot reveal
    that.
    """

    def without_texts(table: AnyTable) -> AnyTable:
        return striking.without_texts(table, removed, partial(bar_at, services.holds, table))

    tables = tables_of(services, guild_id)
    for table in tables:
        await amend(services, table.id, without_texts)
    in_mixes: dict[str, tuple[list[int], list[int]]] = {}
    for table in services.tables.of_guild(guild_id):
        version = table.mix_version or ""
        if table.state is not None and (deck := services.library.versions.get(version)):
            if version not in in_mixes:
                in_mixes[version] = await asyncio.to_thread(_removed_indexes, deck, removed)
            prompts, answers = in_mixes[version]
            change = partial(striking.without_cards, prompts=prompts, answers=answers)
            await amend(services, table.id, change)
    now = services.tables.by_id
    return [each.id for each in tables if now.get(each.id, each).amendments != each.amendments]


def _removed_indexes(deck: Deck, removed: Removed) -> tuple[list[int], list[int]]:
    """Return the indexes in `deck` of the (prompts, answers) that moderators have removed."""
    prompts = [at for at, prompt in enumerate(deck.prompts) if removed.has(prompt)]
    return prompts, [at for at, answer in enumerate(deck.answers) if removed.has(answer)]


async def _delete_shared_lists(
    services: Services, guild_id: int, removed: Removed
) -> tuple[list[int], list[str]]:
    """Delete the recorded messages that show a removed text.

    Returns (the ids of the deleted messages, links to those that could not be deleted).
    """
    deleted, undeleted = [], []
    for channel_id, message_id in await copies.shared_with(services.database, guild_id, removed):
        channel = services.client.get_partial_messageable(channel_id, guild_id=guild_id)
        message = channel.get_partial_message(message_id)
        if await _delete(message):
            await copies.delete_shared(services.database, guild_id, message_id)
            deleted.append(message_id)
        else:
            undeleted.append(message.jump_url)
    return deleted, undeleted


async def _delete(message: discord.PartialMessage) -> bool:
    """Delete a message. Return True if it was deleted, or was already gone."""
    try:
        with classifying_errors():
            await message.delete()
    except DeliveryError as error:
        is_gone = isinstance(error, RepostError | ChannelGoneError)
        return is_gone and not isinstance(error, ArchivedError)
    return True
