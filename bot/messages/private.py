"""A player's lane: their private view, in their DM or in the channel."""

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


def view(case: TableMessages, user_id: int) -> Layout:
    board_url = None if case.lane(CHANNEL).blocked else case.board_url
    table, seat = case.table, case.table.people[user_id]
    layout = case.once(
        (seat, board_url), lambda: case.dependencies.screens.private(table, seat, board_url)
    )
    return layout.without_picture() if case.dependencies.strain.spares_pictures() else layout


def is_outdated(case: TableMessages, user_id: int, post: SentMessage) -> bool:
    """Whether a DM has had its day. Each hand or round gets a new one, so that a phone rings."""
    return _is_playing(case, user_id) and post.round != case.table.status.round


def _is_playing(case: TableMessages, user_id: int) -> bool:
    """Those who have left or are away get no new messages."""
    return case.table.ending is None and user_id in case.table.present


def _board_is_coming(case: TableMessages) -> bool:
    """A new view waits for its board, to link to it and to land below it."""
    lane = case.lane(CHANNEL)
    busy = lane.running or case.answering > 0
    return busy and not lane.failures and case.ledger.round != case.table.status.round


async def reconcile(case: TableMessages, user_id: int) -> None:
    if case.table.state is None or _board_is_coming(case):
        return
    desk = case.ledger.desk(user_id)
    if desk.here:
        await _keep_here(case, user_id, desk, desk.here)
    if not (desk.dms_closed or case.table.adult):
        try:
            await _keep_dm(case, user_id, desk)
            await _keep_nudge(case, user_id, desk)
        except (ClosedDMsError, ChannelGoneError):
            # Each refusal counts towards a ban, so none is asked for again.
            desk.dms_closed, desk.dm, desk.dm_channel_id = True, None, None
            desk.nudge, desk.retired = None, []
    await case.dependencies.client.empty(desk.trash)


async def _keep_here(
    case: TableMessages, user_id: int, desk: PlayerMessages, post: SentMessage
) -> None:
    client, board_id = case.dependencies.client, case.ledger.board_id
    if post.writers:
        return
    try:
        if post.token and post.message_id and board_id and desk.under != board_id:
            below = SentMessage(
                post.channel_id, token=replace(post.token, original=False), ephemeral=True
            )
            await client.follow_up(below, view(case, user_id))
            if desk.here is post:
                desk.here, desk.under, below = below, board_id, post
            desk.trash.append(below)
        else:
            await client.show(post, view(case, user_id), case.save)
    except (TokenError, RepostError, RejectedError, ChannelGoneError):
        if desk.here is post:
            desk.here = None


async def _keep_dm(case: TableMessages, user_id: int, desk: PlayerMessages) -> None:
    client, screens = case.dependencies.client, case.dependencies.screens
    if desk.dm and desk.dm.message_id and is_outdated(case, user_id, desk.dm):
        desk.retired.append(desk.dm)
        desk.dm = None

    if desk.here is None:
        await _show_dm(case, user_id, desk)
    elif desk.dm and not desk.dm_parked:
        with suppress(RepostError):
            await client.show(desk.dm, screens.parked(case.table, view(case, user_id)), case.save)
        desk.dm_parked = desk.here is not None

    for post in [post for post in desk.retired if not post.writers]:
        with suppress(RepostError):
            await client.show(post, screens.retired(case.table, post.round), case.save)
        if post in desk.retired:
            desk.retired.remove(post)


async def _show_dm(case: TableMessages, user_id: int, desk: PlayerMessages) -> None:
    client = case.dependencies.client
    desk.dm_parked = False
    round_number = case.table.status.round

    def latest() -> Layout | None:
        here = user_id in case.table.people and case.table.status.round == round_number
        return view(case, user_id) if here else None

    if (post := desk.dm) and post.message_id:
        try:
            await client.show(post, view(case, user_id), case.save, latest)
        except RepostError:
            drop_dm(desk)

    if desk.dm is None and _is_playing(case, user_id):
        post = await _new_dm(case, user_id, desk)
        desk.dm = desk.dm or post
    if (post := desk.dm) and post.message_id is None:
        post.round = round_number = case.table.status.round
        await client.show(post, view(case, user_id), case.save, latest)


async def _keep_nudge(case: TableMessages, user_id: int, desk: PlayerMessages) -> None:
    key = case.nudge_key(user_id)
    if desk.nudge and desk.nudge_for != key:
        desk.trash.append(desk.nudge)
        desk.nudge = None
    if key is not None:
        desk.nudge, desk.nudge_for = desk.nudge or await _new_dm(case, user_id, desk), key
        layout = case.dependencies.screens.nudge(
            case.table, case.table.people[user_id], in_channel=False
        )
        with suppress(RepostError):
            await case.dependencies.client.show(desk.nudge, layout, case.save)


async def _new_dm(case: TableMessages, user_id: int, desk: PlayerMessages) -> SentMessage:
    desk.dm_channel_id = desk.dm_channel_id or await case.dependencies.client.open_dm(user_id)
    return SentMessage(desk.dm_channel_id)


def drop_dm(desk: PlayerMessages) -> None:
    """Have the DM deleted. If it is still wanted, a new one is sent."""
    if desk.dm:
        desk.trash.append(desk.dm)
    desk.dm = None
