"""When and where to ping a player who must move, and may not have seen their private view.

| The player | Is reminded |
|---|---|
| Has no private view, and can get no DM | At once, in the channel |
| Has a private view that cannot be updated | In the channel, once it is rejected or keeps failing |
| Has a reminder due in the table's `Deadline` | At that time, by DM if possible |

Nobody is reminded more than `MOST_REMINDERS` times in one turn or phase.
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
"""The most reminders to move that a player gets in one turn or phase.

Reminders start again after a pause, so pausing and resuming could otherwise ping without end.
"""

LayOut = Callable[[AnyTable, Sequence[int]], Layout]
"""A function that builds the layout of a reminder that mentions the given users."""


def note_waits(messages: TableMessages) -> None:
    """Set each person's `PlayerMessages.wait` to the id of the current turn or phase (`Wait.key`).

    It is set to None for those who need not move. Does nothing in a lobby or outside a server.
    """
    table = messages.table
    if table.state is not None and table.kind.in_server:
        wait_key, awaited = table.status.wait_key, table.awaited
        for user_id, seat in table.people.items():
            messages.sent.player(user_id).wait = wait_key if seat in awaited else None


def reminder_key(messages: TableMessages, user_id: int) -> DmReminderKey | None:
    """Return the key of the reminder to move that is due to this user, or None if none is due.

    One is due if the game is waiting for them and their seat is in `table.deadline.reminded`.
    """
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
    """The pings ("your move" or "cannot DM you") that a user should have in the channel now.

    Maps the key that each message would have if it mentioned only this user to the function that
    builds its layout.
    """
    table, layouts = messages.table, messages.deps.layouts
    seat, player = table.seat_of(user_id), messages.sent.player(user_id)
    if table.ending or not table.kind.in_server or seat is None:
        return {}
    due: dict[ChannelReminderKey, LayOut] = {}
    needs_dm_hint = not player.cards_go.takes_dms and not player.knows_my_cards
    if needs_dm_hint:
        barred = player.cards_go is CardsGo.DMS_BARRED
        due[ChannelReminderKey(seat, wait=None)] = (
            layouts.barred_dms if barred else layouts.closed_dms
        )
    reminder = reminder_key(messages, user_id)
    if not player.cards_go.takes_dms or table.adult:
        hint_is_recent = needs_dm_hint and player.closed_in == player.wait
        remind = not (player.in_channel or hint_is_recent) or reminder is not None
    else:
        remind = bool(player.dm and player.dm.rejected and not player.in_channel)
    if player.wait and (remind or messages.queue(user_id).stuck):
        # The last reminder has its own key, so that it is a new message and notifies again.
        about = f"{player.wait}:last" if reminder and reminder.is_last else player.wait
        due[ChannelReminderKey(seat, about)] = layouts.reminder
    if may_remind(messages, player):
        return due
    return {key: lay_out for key, lay_out in due.items() if key in player.channel_reminders}


def has_changed(messages: TableMessages, user_id: int) -> bool:
    """True if a ping for this user must be posted in the channel, or an old one removed.

    It compares the pings that they should have now with their stored `channel_reminders`.
    """
    return (
        _due_in_channel(messages, user_id).keys()
        != messages.sent.player(user_id).channel_reminders.keys()
    )


def in_channel(messages: TableMessages) -> list[WantedMessage]:
    """Return the messages that should now ping players in the channel, to move or about failed DMs.

    Pings that become due together share one message. The keys of the messages that mention a player
    are stored in that player's `channel_reminders`.
    """
    players, posted = messages.sent.players.values(), messages.sent.channel
    sharing = Counter(key for player in players for key in player.channel_reminders.values())
    groups: dict[tuple[MessageKey, LayOut], list[int]] = defaultdict(list)
    new: dict[LayOut, ChannelReminderKey] = {}

    def unused(key: ChannelReminderKey) -> ChannelReminderKey:
        """Return `key`, with its `repeat` counter raised until no existing message has that key.

        The reminder is then posted as a new message, since an edit would ping nobody.
        """
        while key in sharing or key in posted:
            key = key._replace(repeat=key.repeat + 1)
        return key

    for user_id in messages.table.people if messages.table.state is not None else ():
        player, keys = messages.sent.player(user_id), dict[MessageKey, MessageKey]()
        for own, lay_out in _due_in_channel(messages, user_id).items():
            key = player.channel_reminders.get(own)
            if key is None:
                count_reminder(messages, player)
                is_posted = own in posted and own not in sharing
                key = own if is_posted else new.setdefault(lay_out, unused(own))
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
