"""When and where to call an awaited player: to ping one who may not have seen their view.

| The player | Is called |
|---|---|
| Has no view, and can get no DM | At once, in the channel |
| Has a view that Discord will not update | Once that is plain, in the channel |
| Is due a reminder by the deadline | Then, by DM if possible |

Nobody is called more than `MOST_REMINDERS` times in one wait.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from bot.messages.keys import ChannelReminderKey, MessageKey
from bot.messages.sent import CardsGo, DmReminderKey, PlayerMessages
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables import deadlines
from bot.tables.table import AnyTable
from bot.ui.layout import Layout

MOST_REMINDERS = 4
"""A wait starts over after a pause, so pausing and resuming could otherwise ping without end."""

LayOut = Callable[[AnyTable, Sequence[int]], Layout]
"""A function that lays out a reminder which mentions the given users."""


def note_waits(messages: TableMessages) -> None:
    """Note who is awaited."""
    table = messages.table
    if table.state is not None and table.kind.in_server:
        wait_key, awaited = table.status.wait_key, table.awaited
        for user_id, seat in table.people.items():
            messages.sent.player(user_id).wait = wait_key if seat in awaited else None


def reminder_key(messages: TableMessages, user_id: int) -> DmReminderKey | None:
    """What the user should be reminded about now, if anything."""
    table, player = messages.table, messages.sent.player(user_id)
    if player.wait is None:
        return None
    seat, deadline = table.people[user_id], table.deadline
    if deadline and seat in deadline.reminded:
        return DmReminderKey(player.wait, is_last=deadlines.is_last_reminder(table, seat))
    return None


def may_remind(messages: TableMessages, player: PlayerMessages) -> bool:
    return player.reminders_in(messages.table.status.wait_key) < MOST_REMINDERS


def count_reminder(messages: TableMessages, player: PlayerMessages) -> None:
    wait_key = messages.table.status.wait_key
    player.reminder_count = wait_key, player.reminders_in(wait_key) + 1


def _due_in_channel(messages: TableMessages, user_id: int) -> dict[ChannelReminderKey, LayOut]:
    """What a user should be told in the channel, by the key of a message for them alone."""
    table, layouts = messages.table, messages.deps.layouts
    seat, player = table.seat_of(user_id), messages.sent.player(user_id)
    if table.ending or not table.kind.in_server or seat is None:
        return {}
    due: dict[ChannelReminderKey, LayOut] = {}
    untold = not player.cards_go.takes_dms and not player.knows_my_cards
    if untold:
        barred = player.cards_go is CardsGo.DMS_BARRED
        due[ChannelReminderKey(seat, wait=None)] = (
            layouts.barred_dms if barred else layouts.closed_dms
        )
    reminder = reminder_key(messages, user_id)
    if not player.cards_go.takes_dms or table.adult:
        just_told = untold and player.closed_in == player.wait
        remind = not (player.in_channel or just_told) or reminder is not None
    else:
        remind = bool(player.dm and player.dm.rejected and not player.in_channel)
    if player.wait and (remind or messages.queue(user_id).stuck):
        # The last one has a key of its own, so that it rings again.
        about = f"{player.wait}:last" if reminder and reminder.is_last else player.wait
        due[ChannelReminderKey(seat, about)] = layouts.reminder
    if may_remind(messages, player):
        return due
    return {key: lay_out for key, lay_out in due.items() if key in player.channel_reminders}


def has_changed(messages: TableMessages, user_id: int) -> bool:
    """Whether a user's due are other than when the channel's were last worked out."""
    return (
        _due_in_channel(messages, user_id).keys()
        != messages.sent.player(user_id).channel_reminders.keys()
    )


def in_channel(messages: TableMessages) -> list[WantedMessage]:
    """The due that the channel should have. Those that come due together share a message."""
    players, posted = messages.sent.players.values(), messages.sent.channel
    sharing = Counter(key for player in players for key in player.channel_reminders.values())
    groups: dict[tuple[MessageKey, LayOut], list[int]] = defaultdict(list)
    new: dict[LayOut, ChannelReminderKey] = {}

    def unused(key: ChannelReminderKey) -> ChannelReminderKey:
        """A key that no message has. Only a new message rings, and an edit does not."""
        while key in sharing or key in posted:
            key = key._replace(repeat=key.repeat + 1)
        return key

    for user_id in messages.table.people if messages.table.state is not None else ():
        player, keys = messages.sent.player(user_id), dict[MessageKey, MessageKey]()
        for own, lay_out in _due_in_channel(messages, user_id).items():
            key = player.channel_reminders.get(own)
            if key is None:
                count_reminder(messages, player)
                is_up = own in posted and own not in sharing
                key = own if is_up else new.setdefault(lay_out, unused(own))
            elif sharing[key] > 1 and key in messages.rejected:
                # AutoMod may have rejected it for too many mentions, so remind each player
                # separately.
                key = unused(own)
            keys[own] = key
            groups[key, lay_out].append(user_id)
        player.channel_reminders = keys
    return [
        WantedMessage(key, lay_out(messages.table, users))
        for (key, lay_out), users in groups.items()
    ]
