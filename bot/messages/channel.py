"""The channel's lane: boards, results and notices."""

from collections.abc import Callable
from dataclasses import replace

from bot.messages import ballots
from bot.messages.errors import RepostError
from bot.messages.layout import Layout
from bot.messages.sent import SentMessage
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables.table import Ending

BURIED_UNDER = 5
"""So many messages of chat fill a phone's screen."""


def wanted(case: TableMessages) -> list[WantedMessage]:
    table, sheets = case.table, case.sheets()
    if table.ending or table.guild_id is None:
        return sheets
    screens = case.dependencies.screens
    for user_id, desk in case.ledger.desks.items():
        seat = table.seat_of(user_id)
        if seat is not None and (desk.dms_closed or table.adult):
            if desk.dms_closed and not desk.told:
                sheets.append(WantedMessage(f"closed:{seat}", screens.closed_dms(table, seat)))
            if key := case.nudge_key(user_id):
                layout = screens.nudge(table, seat, in_channel=True)
                sheets.append(WantedMessage(f"nudge:{seat}:{key}", layout))
    return sheets


def _is_buried(case: TableMessages, sheets: list[WantedMessage]) -> bool:
    """Whether chat has pushed the board out of sight, and a move now gives cause to fetch it."""
    if case.chatter < BURIED_UNDER or any(sheet.anchored or sheet.ballot for sheet in sheets):
        return False
    layouts = {sheet.name: sheet.layout for sheet in sheets}
    posts = {name: case.ledger.posts.get(name) for name in case.ledger.board}
    return any(
        post and not post.writers and name in layouts and post.digest != layouts[name].digest
        for name, post in posts.items()
    )


def must_move(post: SentMessage, sheet: WantedMessage) -> bool:
    """Whether an edit will not do. The bot may not clear a ballot's reactions off a result."""
    return sheet.final and bool(post.reactions)


async def reconcile(case: TableMessages) -> None:
    table, ledger = case.table, case.ledger
    if table.ending is Ending.CHANNEL_GONE:
        return
    sheets = wanted(case)
    _clear_away(case, sheets)

    moved = False
    for sheet in sheets:
        if moved and sheet.board and not sheet.ballot:
            ledger.discard(sheet.name)  # The parts of a board stay in order.
        moved |= await _show(case, sheet)
    ledger.board = tuple(sheet.name for sheet in sheets if sheet.board)
    # A result that is still being written, in answer to a click, is not yet done with.
    results = [(ledger.posts.get(sheet.name), sheet) for sheet in sheets if sheet.final]
    if all(post and post.digest == sheet.layout.digest for post, sheet in results):
        ledger.round = table.status.round

    if case.recount:
        await ballots.recount(case, [sheet for sheet in sheets if sheet.ballot], table.status.step)
    for sheet in sheets:
        await _add_reactions(case, sheet)
    await case.dependencies.client.empty(ledger.trash)


def _clear_away(case: TableMessages, sheets: list[WantedMessage]) -> None:
    """Let go of the results, and discard what is no longer wanted where it is."""
    ledger = case.ledger
    for name in ledger.posts.keys() - {sheet.name for sheet in sheets}:
        if ledger.posts[name].final:
            del ledger.posts[name]
        else:
            ledger.discard(name)
    if _is_buried(case, sheets):
        for name in ledger.board:
            ledger.discard(name)


def _latest(case: TableMessages, sheet: WantedMessage) -> Callable[[], Layout | None]:
    """The same sheet after any further moves, so that they share one request."""
    table = case.table

    def latest() -> Layout | None:
        newer = case.sheets() if case.table is not table and sheet.board else ()
        return next(
            (new.layout for new in newer if replace(new, layout=sheet.layout) == sheet), None
        )

    return latest


async def _show(case: TableMessages, sheet: WantedMessage) -> bool:
    """Make one message right, and say whether it had to be posted."""
    ledger, client = case.ledger, case.dependencies.client
    post = ledger.posts.get(sheet.name)
    if post and not post.writers and must_move(post, sheet):
        ledger.discard(sheet.name)
    post = ledger.posts.setdefault(sheet.name, SentMessage(case.table.channel_id))
    existed = post.message_id is not None or post.writers > 0
    # Nobody needs an ordinary board in order to move.
    patient = existed and sheet.board and not (sheet.ballot or sheet.anchored)
    try:
        await client.show(post, sheet.layout, case.save, _latest(case, sheet), patient=patient)
    except RepostError:
        ledger.discard(sheet.name)
        post = ledger.posts[sheet.name] = SentMessage(case.table.channel_id)
        existed = False
        case.recount |= sheet.ballot
        await client.show(post, sheet.layout, case.save)
    if sheet.board and not existed:
        case.chatter = 0
    post.final = sheet.final
    return not existed and post.message_id is not None


async def _add_reactions(case: TableMessages, sheet: WantedMessage) -> None:
    post = case.ledger.posts.get(sheet.name)
    if post and post.message_id:
        for emoji in sheet.layout.reactions:
            if emoji not in post.reactions:
                with case.minding(sheet):
                    await case.dependencies.client.react(post, emoji)
