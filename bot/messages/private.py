"""Making a player's private messages right: their view, in a DM or the channel, and nudges."""

from contextlib import suppress
from dataclasses import replace

from bot.messages.errors import (
    ChannelGoneError,
    ClosedDMsError,
    RejectedError,
    RepostError,
    TokenError,
)
from bot.messages.layout import Layout
from bot.messages.sent import PlayerMessages, SentMessage
from bot.messages.table_messages import CHANNEL, TableMessages


def view(messages: TableMessages, user_id: int) -> Layout:
    board_url = None if messages.queue(CHANNEL).blocked else messages.board_url
    table, seat = messages.table, messages.table.people[user_id]
    layout = messages.cached(
        (seat, board_url), lambda: messages.deps.layouts.private(table, seat, board_url)
    )
    return layout.without_picture() if messages.deps.loop_lag.skips_pictures() else layout


def is_outdated(messages: TableMessages, user_id: int, message: SentMessage) -> bool:
    """Whether a DM is of an earlier round. Each round gets a new one, so that a phone rings."""
    return _is_playing(messages, user_id) and message.round != messages.table.status.round


def _is_playing(messages: TableMessages, user_id: int) -> bool:
    """Whether the user gets new messages. Those who have left or are away do not."""
    return messages.table.ending is None and user_id in messages.table.present


def _board_is_coming(messages: TableMessages) -> bool:
    """Whether a new round's board is on its way. Views wait, to link to it and land below it."""
    queue = messages.queue(CHANNEL)
    busy = queue.running or messages.answering > 0
    return busy and not queue.failures and messages.sent.round != messages.table.status.round


async def reconcile(messages: TableMessages, user_id: int) -> None:
    if messages.table.state is None or _board_is_coming(messages):
        return
    player = messages.sent.player(user_id)
    if player.in_channel:
        await _show_in_channel(messages, user_id, player, player.in_channel)
    if not (player.dms_closed or messages.table.adult):
        try:
            await _sync_dms(messages, user_id, player)
            await _sync_nudge(messages, user_id, player)
        except (ClosedDMsError, ChannelGoneError):
            # Each refusal counts towards a ban, so none is asked for again.
            player.dms_closed, player.dm, player.dm_channel_id = True, None, None
            player.nudge, player.old_dms = None, []
    await messages.deps.client.delete(player.to_delete)


async def _show_in_channel(
    messages: TableMessages, user_id: int, player: PlayerMessages, message: SentMessage
) -> None:
    client, board_id = messages.deps.client, messages.sent.board_id
    if message.writers:
        return
    try:
        if message.token and message.message_id and board_id and player.under_board != board_id:
            below = SentMessage(
                message.channel_id, token=replace(message.token, original=False), ephemeral=True
            )
            await client.follow_up(below, view(messages, user_id))
            if player.in_channel is message:
                player.in_channel, player.under_board, below = below, board_id, message
            player.to_delete.append(below)
        else:
            await client.show(message, view(messages, user_id), messages.save)
    except (TokenError, RepostError, RejectedError, ChannelGoneError):
        if player.in_channel is message:
            player.in_channel = None


async def _sync_dms(messages: TableMessages, user_id: int, player: PlayerMessages) -> None:
    client, layouts = messages.deps.client, messages.deps.layouts
    if player.dm and player.dm.message_id and is_outdated(messages, user_id, player.dm):
        player.old_dms.append(player.dm)
        player.dm = None

    if player.in_channel is None:
        await _show_dm(messages, user_id, player)
    elif player.dm and not player.dm_inactive:
        with suppress(RepostError):
            layout = layouts.inactive_dm(messages.table, view(messages, user_id))
            await client.show(player.dm, layout, messages.save)
        player.dm_inactive = player.in_channel is not None

    for message in [message for message in player.old_dms if not message.writers]:
        with suppress(RepostError):
            await client.show(message, layouts.old_dm(messages.table, message.round), messages.save)
        if message in player.old_dms:
            player.old_dms.remove(message)


async def _show_dm(messages: TableMessages, user_id: int, player: PlayerMessages) -> None:
    client = messages.deps.client
    player.dm_inactive = False
    round_number = messages.table.status.round

    def latest() -> Layout | None:
        here = user_id in messages.table.people and messages.table.status.round == round_number
        return view(messages, user_id) if here else None

    if (message := player.dm) and message.message_id:
        try:
            await client.show(message, view(messages, user_id), messages.save, latest)
        except RepostError:
            _drop_dm(player)

    if player.dm is None and _is_playing(messages, user_id):
        message = await _new_dm(messages, user_id, player)
        player.dm = player.dm or message
    if (message := player.dm) and message.message_id is None:
        message.round = round_number = messages.table.status.round
        await client.show(message, view(messages, user_id), messages.save, latest)


async def _sync_nudge(messages: TableMessages, user_id: int, player: PlayerMessages) -> None:
    key = messages.nudge_key(user_id)
    if player.nudge and player.nudge_for != key:
        player.to_delete.append(player.nudge)
        player.nudge = None
    if key is not None:
        player.nudge = player.nudge or await _new_dm(messages, user_id, player)
        player.nudge_for, table = key, messages.table
        layout = messages.deps.layouts.nudge(table, table.people[user_id], in_channel=False)
        with suppress(RepostError):
            await messages.deps.client.show(player.nudge, layout, messages.save)


async def _new_dm(messages: TableMessages, user_id: int, player: PlayerMessages) -> SentMessage:
    player.dm_channel_id = player.dm_channel_id or await messages.deps.client.open_dm(user_id)
    return SentMessage(player.dm_channel_id)


def move_view(player: PlayerMessages, message: SentMessage, board_id: int | None) -> None:
    """Make `message` the player's view, and have the one that it replaces deleted."""
    if message is player.in_channel:
        return
    _drop_channel_view(player)
    if message.message_id:
        player.to_delete[:] = [x for x in player.to_delete if x.message_id != message.message_id]
    if message.ephemeral:
        player.in_channel, player.under_board = message, board_id
        player.prefers_channel = player.knows_my_cards = True
        return
    if message is not player.dm:
        _drop_dm(player)
    if message in player.old_dms:
        player.old_dms.remove(message)
    player.dm, player.dm_channel_id, player.dms_closed = message, message.channel_id, False


def move_to_new_dm(player: PlayerMessages) -> None:
    """Have the player's view deleted wherever it is, so that it is sent again by DM."""
    _drop_channel_view(player)
    _drop_dm(player)
    player.dms_closed = False


def _drop_channel_view(player: PlayerMessages) -> None:
    if player.in_channel:
        player.to_delete.append(player.in_channel)
    player.in_channel, player.prefers_channel = None, False


def _drop_dm(player: PlayerMessages) -> None:
    """Have the DM deleted. If it is still wanted, a new one is sent."""
    if player.dm:
        player.to_delete.append(player.dm)
    player.dm = None
