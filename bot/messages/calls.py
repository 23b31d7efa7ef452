"""When and where to call an awaited player: to ping one who may not have seen their view.

| The player | Is called |
|---|---|
| Has no view, and can get no DM | At once, in the channel |
| Has a view that Discord will not update | Once that is plain, in the channel |
| Has a view in the channel, and is silent | After `SILENT_SECONDS`: it may have been dismissed |
| Has last round's DM, and is silent | After `SILENT_DM_SECONDS`: an edit rings no phone |
| Is due a nudge by the deadline | Then |

The last three go by DM if they can. Nobody is called more than `MOST_CALLS` times in one wait.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from bot.messages.keys import MessageKey, NoticeKey
from bot.messages.sent import CardsGo, NudgeKey, PlayerMessages
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables.table import AnyTable
from bot.ui.layout import Layout

SILENT_SECONDS = 10
SILENT_DM_SECONDS = 20
MOST_CALLS = 4
"""A wait starts over after a pause, so pausing and resuming could otherwise ping without end."""

Notice = Callable[[AnyTable, Sequence[int]], Layout]
"""Lays out a notice that mentions these users."""


def note_waits(messages: TableMessages) -> float | None:
    """Note who is awaited, and return the seconds until the next of them counts as silent."""
    table, now = messages.table, messages.deps.tables.now()
    wait, awaited, waits = table.status.wait, table.awaited, []
    if table.state is None or not table.kind.in_server:
        return None
    for user_id, seat in table.people.items():
        player = messages.sent.player(user_id)
        key = wait.key if wait and seat in awaited else None
        if key != player.wait:
            needs_view = key and wait and not wait.on_board
            player.wait, player.silent_since = key, now if needs_view else None
        if (due := _silent_at(messages, player)) is not None:
            waits.append(due - now)
    return min((seconds for seconds in waits if seconds > 0), default=None)


def nudge_key(messages: TableMessages, user_id: int) -> NudgeKey | None:
    """What the user should be nudged about now, if anything."""
    table, player = messages.table, messages.sent.player(user_id)
    if player.wait is None:
        return None
    if table.deadline and table.people[user_id] in table.deadline.nudged:
        return NudgeKey(player.wait)
    if not _is_silent(messages, player):
        return None
    # A nudge after an edit has a key of its own, so that the deadline's nudge rings again.
    return NudgeKey(player.wait, after_edit=player.in_channel is None)


def may_call(messages: TableMessages, player: PlayerMessages) -> bool:
    return player.calls_in(messages.table.status.wait_key) < MOST_CALLS


def note_call(messages: TableMessages, player: PlayerMessages) -> None:
    wait_key = messages.table.status.wait_key
    player.calls = wait_key, player.calls_in(wait_key) + 1


def _silent_at(messages: TableMessages, player: PlayerMessages) -> float | None:
    """When a player counts as silent, if they are awaited and may not have seen their view."""
    if player.silent_since is None:
        return None
    if player.in_channel:
        return player.silent_since + SILENT_SECONDS
    return player.silent_since + SILENT_DM_SECONDS if messages.keeps_dm(player) else None


def _is_silent(messages: TableMessages, player: PlayerMessages) -> bool:
    due = _silent_at(messages, player)
    return due is not None and messages.deps.tables.now() >= due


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
    if not player.cards_go.takes_dms or table.adult:
        just_told = untold and player.closed_in == player.wait
        call = not (player.in_channel or just_told) or bool(nudge_key(messages, user_id))
    else:
        call = bool(player.dm and player.dm.rejected and not player.in_channel)
    if player.wait and (call or messages.queue(user_id).stuck):
        notices[NoticeKey(seat, player.wait)] = layouts.nudge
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
