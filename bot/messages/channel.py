"""Making a table's public messages right: boards, results and notices."""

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
"""How many messages of chat push a board off a phone's screen."""


def wanted_messages(messages: TableMessages) -> list[WantedMessage]:
    """The layouts' messages, and notices for the players who get no DMs."""
    table, all_wanted = messages.table, messages.wanted()
    if table.ending or table.guild_id is None:
        return all_wanted
    layouts = messages.deps.layouts
    for user_id, player in messages.sent.players.items():
        seat = table.seat_of(user_id)
        if seat is not None and (player.dms_closed or table.adult):
            if player.dms_closed and not player.knows_my_cards:
                all_wanted.append(WantedMessage(f"closed:{seat}", layouts.closed_dms(table, seat)))
            if key := messages.nudge_key(user_id):
                layout = layouts.nudge(table, seat, in_channel=True)
                all_wanted.append(WantedMessage(f"nudge:{seat}:{key}", layout))
    return all_wanted


def _is_buried(messages: TableMessages, all_wanted: list[WantedMessage]) -> bool:
    """Whether chat has pushed the board out of sight, and a move gives cause to post it again."""
    if messages.chat_count < BURIED_UNDER or any(
        wanted.anchored or wanted.ballot for wanted in all_wanted
    ):
        return False
    layouts = {wanted.name: wanted.layout for wanted in all_wanted}
    board = {name: messages.sent.channel.get(name) for name in messages.sent.board}
    return any(
        message
        and not message.writers
        and name in layouts
        and message.digest != layouts[name].digest
        for name, message in board.items()
    )


def must_move(message: SentMessage, wanted: WantedMessage) -> bool:
    """Whether an edit will not do. The bot may not clear a ballot's reactions off a result."""
    return wanted.final and bool(message.reactions)


async def reconcile(messages: TableMessages) -> None:
    """Edit, post and delete until the channel has the wanted messages."""
    table, sent = messages.table, messages.sent
    if table.ending is Ending.CHANNEL_GONE:
        return
    all_wanted = wanted_messages(messages)
    _discard_unwanted(messages, all_wanted)

    moved = False
    for wanted in all_wanted:
        if moved and wanted.board and not wanted.ballot:
            sent.discard(wanted.name)  # The parts of a board stay in order.
        moved |= await _show(messages, wanted)
    sent.board = tuple(wanted.name for wanted in all_wanted if wanted.board)
    # A result that is still being written, in answer to a click, is not yet done with.
    results = [(sent.channel.get(wanted.name), wanted) for wanted in all_wanted if wanted.final]
    if all(message and message.digest == wanted.layout.digest for message, wanted in results):
        sent.round = table.status.round

    if messages.recount:
        await ballots.recount(
            messages, [wanted for wanted in all_wanted if wanted.ballot], table.status.step
        )
    for wanted in all_wanted:
        await _add_reactions(messages, wanted)
    await messages.deps.client.delete(sent.to_delete)


def _discard_unwanted(messages: TableMessages, all_wanted: list[WantedMessage]) -> None:
    """Stop tracking old results, and delete what is not wanted, or not wanted where it is."""
    sent = messages.sent
    for name in sent.channel.keys() - {wanted.name for wanted in all_wanted}:
        if sent.channel[name].final:
            del sent.channel[name]
        else:
            sent.discard(name)
    if _is_buried(messages, all_wanted):
        for name in sent.board:
            sent.discard(name)


def _latest(messages: TableMessages, wanted: WantedMessage) -> Callable[[], Layout | None]:
    """A function that lays the message out after any later moves, so that all share a request."""
    table = messages.table

    def latest() -> Layout | None:
        newer = messages.wanted() if messages.table is not table and wanted.board else ()
        return next(
            (new.layout for new in newer if replace(new, layout=wanted.layout) == wanted), None
        )

    return latest


async def _show(messages: TableMessages, wanted: WantedMessage) -> bool:
    """Make one message right, and say whether it had to be posted."""
    sent, client = messages.sent, messages.deps.client
    message = sent.channel.get(wanted.name)
    if message and not message.writers and must_move(message, wanted):
        sent.discard(wanted.name)
    message = sent.channel.setdefault(wanted.name, SentMessage(messages.table.channel_id))
    existed = message.message_id is not None or message.writers > 0
    # Nobody needs an ordinary board in order to move.
    low_priority = existed and wanted.board and not (wanted.ballot or wanted.anchored)
    try:
        await client.show(
            message,
            wanted.layout,
            messages.save,
            _latest(messages, wanted),
            low_priority=low_priority,
        )
    except RepostError:
        sent.discard(wanted.name)
        message = sent.channel[wanted.name] = SentMessage(messages.table.channel_id)
        existed = False
        messages.recount |= wanted.ballot
        await client.show(message, wanted.layout, messages.save)
    if wanted.board and not existed:
        messages.chat_count = 0
    message.final = wanted.final
    return not existed and message.message_id is not None


async def _add_reactions(messages: TableMessages, wanted: WantedMessage) -> None:
    message = messages.sent.channel.get(wanted.name)
    if message and message.message_id:
        for emoji in wanted.layout.reactions:
            if emoji not in message.reactions:
                with messages.reposting_if_gone(wanted):
                    await messages.deps.client.react(message, emoji)
