"""One pass that makes a channel's or a player's Discord messages match the table's state.

It also deletes obsolete messages. The players' move timer stops while the channel's messages cannot
be sent, and this pass restarts it once they are.
"""

from bot.discord_errors import ChannelGoneError
from bot.messages.channel import ChannelSync
from bot.messages.private import PlayerSync
from bot.messages.restored import clear_later_messages
from bot.messages.table_messages import CHANNEL, TableMessages
from bot.tables.table import Ending


async def channel(messages: TableMessages, *, can_wait: bool) -> bool:
    """Update a table's public messages, and end the table if its channel is gone.

    If `can_wait`, the edit of the game's main messages may be postponed while Discord's rate limit
    is nearly reached. Return True if that edit was postponed.
    """
    tables, table_id, queue = messages.deps.tables, messages.table.id, messages.queue(CHANNEL)
    if messages.table.ending is Ending.CHANNEL_GONE:
        queue.catch_up()
        return False
    try:
        await (sync := ChannelSync(messages, can_wait=can_wait)).show()
        if messages.table.deadline and messages.blocked_since():
            await tables.check_clock(table_id)  # Stop the clock, so players get back the delay.
        queue.catch_up()
        if messages.table.clock_stopped:
            await tables.check_clock(table_id)
        await _delete_old(messages, CHANNEL)
    except ChannelGoneError:
        queue.catch_up()
        await tables.end(table_id, Ending.CHANNEL_GONE)
        return False
    return sync.board_waits


async def player(messages: TableMessages, user_id: int) -> None:
    """Update one player's private messages.

    Then delete those that are no longer needed: replaced views, earlier rounds' DMs and old
    reminders.
    """
    if user_id in messages.table.people:
        sync = PlayerSync(messages, user_id)
        await sync.show()
        messages.queue(user_id).catch_up()
        await messages.deps.client.delete(sync.sent.old_dms, messages)
        await _delete_old(messages, user_id)
        await sync.store_choice()


async def _delete_old(messages: TableMessages, recipient: int) -> None:
    sent, client = messages.sent, messages.deps.client
    to_delete = sent.to_delete if recipient == CHANNEL else sent.player(recipient).to_delete
    # Delete first, which also finds the messages whose ids are not yet known.
    await client.delete(to_delete, messages)
    await clear_later_messages(messages, recipient, to_delete)
    await client.delete(to_delete, messages)
