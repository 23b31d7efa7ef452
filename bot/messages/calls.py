"""When and where to call an awaited player: to ping one who may not have seen their view.

| The player | Is called |
|---|---|
| Has no view, and can get no DM | At once, in the channel |
| Has a view that Discord will not update | Once that is plain, in the channel |
| Is due a nudge by the deadline | Then, by DM if possible |

Nobody is called more than `MOST_CALLS` times in one wait.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from bot.messages.keys import MessageKey, NoticeKey
from bot.messages.sent import CardsGo, NudgeKey, PlayerMessages
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import deadlines
from bot.tables.table import AnyTable
from bot.ui.layout import Layout

MOST_CALLS = 4
"""A wait starts over after a pause, so pausing and resuming could otherwise ping without end."""

Notice = Callable[[AnyTable, Sequence[int]], Layout]
"""Lays out a notice that mentions these users."""


def note_waits(messages: TableMessages) -> None:
    """Note who is awaited."""
    table = messages.table
    if table.state is not None and table.kind.in_server:
        wait_key, awaited = table.status.wait_key, table.awaited
        for user_id, seat in table.people.items():
            messages.sent.player(user_id).wait = wait_key if seat in awaited else None


def nudge_key(messages: TableMessages, user_id: int) -> NudgeKey | None:
    """What the user should be nudged about now, if anything."""
    table, player = messages.table, messages.sent.player(user_id)
    if player.wait is None:
        return None
    seat, deadline = table.people[user_id], table.deadline
    if deadline and seat in deadline.nudged:
        return NudgeKey(player.wait, is_last=deadlines.is_last_nudge(table, seat))
    return None


def may_call(messages: TableMessages, player: PlayerMessages) -> bool:
    return player.calls_in(messages.table.status.wait_key) < MOST_CALLS


def note_call(messages: TableMessages, player: PlayerMessages) -> None:
    wait_key = messages.table.status.wait_key
    player.calls = wait_key, player.calls_in(wait_key) + 1


def _notices_for(messages: TableMessages, user_id: int) -> dict[NoticeKey, Notice]:
    """What a user should be told in the channel, by the key of a message for them alone."""
    table, layouts = messages.table, messages.deps.layouts
    seat, player = table.seat_of(user_id), messages.sent.player(user_id)
    if table.ending or not table.kind.in_server or seat is None:
        return {}
    notices: dict[NoticeKey, Notice] = {}
    untold = not player.cards_go.takes_dms and not player.knows_my_cards
    if untold:
        barred = player.cards_go is CardsGo.DMS_BARRED
        notices[NoticeKey(seat, wait=None)] = layouts.barred_dms if barred else layouts.closed_dms
    nudge = nudge_key(messages, user_id)
    if not player.cards_go.takes_dms or table.adult:
        just_told = untold and player.closed_in == player.wait
        call = not (player.in_channel or just_told) or nudge is not None
    else:
        call = bool(player.dm and player.dm.rejected and not player.in_channel)
    if player.wait and (call or messages.queue(user_id).stuck):
        # The last one has a key of its own, so that it rings again.
        about = f"{player.wait}:last" if nudge and nudge.is_last else player.wait
        notices[NoticeKey(seat, about)] = layouts.nudge
    if may_call(messages, player):
        return notices
    return {key: notice for key, notice in notices.items() if key in player.notices}


def has_changed(messages: TableMessages, user_id: int) -> bool:
    """Whether a user's notices are other than when the channel's were last worked out."""
    return _notices_for(messages, user_id).keys() != messages.sent.player(user_id).notices.keys()


def in_channel(messages: TableMessages) -> list[WantedMessage]:
    """The notices that the channel should have. Those that come due together share a message."""
    players, posted = messages.sent.players.values(), messages.sent.channel
    sharing = Counter(key for player in players for key in player.notices.values())
    groups: dict[tuple[MessageKey, Notice], list[int]] = defaultdict(list)
    new: dict[Notice, NoticeKey] = {}

    def unused(key: NoticeKey) -> NoticeKey:
        """A key that no message has. Only a new message rings, and an edit does not."""
        while key in sharing or key in posted:
            key = key._replace(repeat=key.repeat + 1)
        return key

    for user_id in messages.table.people if messages.table.state is not None else ():
        player, keys = messages.sent.player(user_id), dict[MessageKey, MessageKey]()
        for own, notice in _notices_for(messages, user_id).items():
            key = player.notices.get(own)
            if key is None:
                note_call(messages, player)
                is_up = own in posted and own not in sharing
                key = own if is_up else new.setdefault(notice, unused(own))
            elif sharing[key] > 1 and key in messages.rejected:
                key = unused(own)  # AutoMod can limit the mentions in one message.
            keys[own] = key
            groups[key, notice].append(user_id)
        player.notices = keys
    return [
        WantedMessage(key, notice(messages.table, users)) for (key, notice), users in groups.items()
    ]
