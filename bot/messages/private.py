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
from bot.messages.layout import Page
from bot.messages.sent import Desk, Post
from bot.messages.table_messages import CHANNEL, Case


def view(case: Case, user_id: int) -> Page:
    board_url = None if case.lane(CHANNEL).blocked else case.board_url
    table, seat = case.table, case.table.people[user_id]
    page = case.once((seat, board_url), lambda: case.office.screens.private(table, seat, board_url))
    return page.without_picture() if case.office.strain.spares_pictures() else page


def is_outdated(case: Case, user_id: int, post: Post) -> bool:
    """Whether a DM has had its day. Each hand or round gets a new one, so that a phone rings."""
    return _is_playing(case, user_id) and post.chapter != case.table.status.chapter


def _is_playing(case: Case, user_id: int) -> bool:
    """Those who have left or are away get no new messages."""
    return case.table.ending is None and user_id in case.table.present


def _board_is_coming(case: Case) -> bool:
    """A new view waits for its board, to link to it and to land below it."""
    lane = case.lane(CHANNEL)
    busy = lane.running or case.answering > 0
    return busy and not lane.failures and case.ledger.chapter != case.table.status.chapter


async def reconcile(case: Case, user_id: int) -> None:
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
    await case.office.wire.empty(desk.trash)


async def _keep_here(case: Case, user_id: int, desk: Desk, post: Post) -> None:
    wire, board_id = case.office.wire, case.ledger.board_id
    if post.writers:
        return
    try:
        if post.token and post.message_id and board_id and desk.under != board_id:
            below = Post(post.channel_id, token=replace(post.token, original=False), ephemeral=True)
            await wire.follow_up(below, view(case, user_id))
            if desk.here is post:
                desk.here, desk.under, below = below, board_id, post
            desk.trash.append(below)
        else:
            await wire.show(post, view(case, user_id), case.save)
    except (TokenError, RepostError, RejectedError, ChannelGoneError):
        if desk.here is post:
            desk.here = None


async def _keep_dm(case: Case, user_id: int, desk: Desk) -> None:
    wire, screens = case.office.wire, case.office.screens
    if desk.dm and desk.dm.message_id and is_outdated(case, user_id, desk.dm):
        desk.retired.append(desk.dm)
        desk.dm = None

    if desk.here is None:
        await _show_dm(case, user_id, desk)
    elif desk.dm and not desk.dm_parked:
        with suppress(RepostError):
            await wire.show(desk.dm, screens.parked(case.table, view(case, user_id)), case.save)
        desk.dm_parked = desk.here is not None

    for post in [post for post in desk.retired if not post.writers]:
        with suppress(RepostError):
            await wire.show(post, screens.retired(case.table, post.chapter), case.save)
        if post in desk.retired:
            desk.retired.remove(post)


async def _show_dm(case: Case, user_id: int, desk: Desk) -> None:
    wire = case.office.wire
    desk.dm_parked = False
    chapter = case.table.status.chapter

    def latest() -> Page | None:
        here = user_id in case.table.people and case.table.status.chapter == chapter
        return view(case, user_id) if here else None

    if (post := desk.dm) and post.message_id:
        try:
            await wire.show(post, view(case, user_id), case.save, latest)
        except RepostError:
            drop_dm(desk)

    if desk.dm is None and _is_playing(case, user_id):
        post = await _new_dm(case, user_id, desk)
        desk.dm = desk.dm or post
    if (post := desk.dm) and post.message_id is None:
        post.chapter = chapter = case.table.status.chapter
        await wire.show(post, view(case, user_id), case.save, latest)


async def _keep_nudge(case: Case, user_id: int, desk: Desk) -> None:
    key = case.nudge_key(user_id)
    if desk.nudge and desk.nudge_for != key:
        desk.trash.append(desk.nudge)
        desk.nudge = None
    if key is not None:
        desk.nudge, desk.nudge_for = desk.nudge or await _new_dm(case, user_id, desk), key
        page = case.office.screens.nudge(case.table, case.table.people[user_id], in_channel=False)
        with suppress(RepostError):
            await case.office.wire.show(desk.nudge, page, case.save)


async def _new_dm(case: Case, user_id: int, desk: Desk) -> Post:
    desk.dm_channel_id = desk.dm_channel_id or await case.office.wire.open_dm(user_id)
    return Post(desk.dm_channel_id)


def drop_dm(desk: Desk) -> None:
    """Have the DM deleted. If it is still wanted, a new one is sent."""
    if desk.dm:
        desk.trash.append(desk.dm)
    desk.dm = None
