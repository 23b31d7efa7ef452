"""Deleting the messages that a game posted after the backup from which the bot was restored.

The bot cannot tell that its database was restored, so it checks after every start.
"""

from bot.messages.client import id_at
from bot.messages.sent import SentMessage
from bot.messages.table_messages import BURIED_UNDER, CHANNEL, TableMessages


def note_start(messages: TableMessages) -> None:
    """At the bot's startup, mark a table's recorded messages to be checked against Discord.

    The database may be a restored backup, which lacks the messages posted after it was made.
    """
    sent = messages.sent
    for player in sent.players.values():
        # An ephemeral view may no longer be editable, so it is rewritten only if known to be stale.
        if sent.revision != messages.table.revision:
            for message in filter(None, (player.dm, player.in_channel)):
                message.forget_contents()
        elif player.dm:
            player.dm.digest = None
    messages.note_missed_events()
    if (ids := sent.live_ids()) and not messages.table.ending:
        started = id_at(messages.deps.tables.now() + 1)
        messages.unseen_ids = range(
            sent.board_id or max(min(ids), sent.last_result_id + 1), started
        )
        messages.unchecked.add(CHANNEL)


async def clear_later_messages(
    messages: TableMessages, recipient: int, to_delete: list[SentMessage]
) -> None:
    """Add to `to_delete` the game's messages on Discord that the stored record does not list.

    `recipient` is `CHANNEL`, or a user id for that player's DMs. Each is checked once after
    startup. If the channel had such messages, the DMs are checked too and the private views are
    sent again.
    """
    sent = messages.sent
    channel_id = (
        messages.table.channel_id if recipient == CHANNEL else sent.player(recipient).dm_channel_id
    )
    if recipient not in messages.unchecked:
        return
    if channel_id is not None:
        later = await _later_messages(messages, channel_id)
        to_delete += [SentMessage(channel_id, message_id) for message_id in later]
        if recipient == CHANNEL and later:
            messages.chat_count = BURIED_UNDER
            messages.unchecked.update(sent.players)
            for player in sent.players.values():
                player.drop_dm()
    messages.unchecked.discard(recipient)


async def _later_messages(messages: TableMessages, channel_id: int) -> list[int]:
    """Fetch the ids of the game's messages in a channel that the stored record does not list.

    Most are recognised by the table's id in their buttons, but a round's result has no buttons. So
    in a server, a bot message without buttons also counts if it is older than a recognised one, is
    not plain text, and does not answer an interaction.
    """
    known, table = messages.sent.ids(), messages.table
    posted = await messages.deps.client.history(channel_id, messages.unseen_ids.start)
    known |= messages.sent.ids()
    unknown = [each for each in posted if each.id in messages.unseen_ids and each.id not in known]
    ours = [each.id for each in unknown if table.id in each.button_ids]
    if not table.kind.in_server or channel_id != table.channel_id:
        return ours  # A DM holds other games' messages too.
    results = (
        each.id
        for each in unknown
        if not (each.plain or each.answers_interaction or each.button_ids)
    )
    return sorted({*ours, *(result for result in results if result < max(ours, default=0))})
