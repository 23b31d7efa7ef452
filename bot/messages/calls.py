"""When and where to call an awaited player: to ping one who may not have seen their view.

| The player | Is called |
|---|---|
| Has no view, and can get no DM | At once, in the channel |
| Has a view that Discord will not update | Once that is plain, in the channel |
| Has a view in the channel, and is silent | After `SILENT_SECONDS`: it may have been dismissed |
| Has last round's DM, and is silent | After `SILENT_DM_SECONDS`: an edit rings no phone |
| Is due a nudge by the deadline | Then |

The last three go by DM if they can.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from bot.messages.sent import PlayerMessages
from bot.messages.table_messages import TableMessages
from bot.messages.wanted import WantedMessage
from bot.tables.table import AnyTable
from bot.ui.layout import Layout

SILENT_SECONDS = 10
SILENT_DM_SECONDS = 20
KEPT_DM = ":kept"
"""Ends the key of a call to someone whose DM was only edited for this round."""

Notice = Callable[[AnyTable, Sequence[int]], Layout]
"""Lays out a notice that mentions these users."""


def note_waits(messages: TableMessages) -> float | None:
    """Note who is awaited, and return the seconds until the next of them counts as silent."""
    table, now = messages.table, messages.deps.tables.now()
    wait, awaited, waits = table.status.wait, table.awaited, []
    if table.state is None or table.guild_id is None:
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


def nudge_key(messages: TableMessages, user_id: int) -> str | None:
    """The wait over which the user should be nudged now, if any."""
    table, player = messages.table, messages.sent.player(user_id)
    if table.deadline and table.people[user_id] in table.deadline.nudged:
        return player.wait
    if not _is_silent(messages, player):
        return None
    # With a key of its own, a kept DM's call lets the deadline's nudge ring anew.
    return player.wait if player.in_channel else f"{player.wait}{KEPT_DM}"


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


def _notices_for(messages: TableMessages, user_id: int) -> dict[str, Notice]:
    """What a user should be told in the channel, by the name of a message for them alone."""
    table, layouts = messages.table, messages.deps.layouts
    seat, player = table.seat_of(user_id), messages.sent.player(user_id)
    if table.ending or table.guild_id is None or seat is None:
        return {}
    notices: dict[str, Notice] = {}
    untold = player.dms_closed and not player.knows_my_cards
    if untold:
        notices[f"closed:{seat}"] = layouts.barred_dms if player.dms_barred else layouts.closed_dms
    if player.dms_closed or table.adult:
        just_told = untold and player.closed_in == player.wait
        call = not (player.in_channel or just_told) or bool(nudge_key(messages, user_id))
    else:
        call = bool(player.dm and player.dm.rejected and not player.in_channel)
    if player.wait and (call or messages.queue(user_id).stuck):
        notices[f"nudge:{seat}:{player.wait}"] = layouts.nudge
    return notices


def has_changed(messages: TableMessages, user_id: int) -> bool:
    """Whether a user's notices are other than when the channel's were last worked out."""
    return _notices_for(messages, user_id).keys() != messages.sent.player(user_id).notices.keys()


def in_channel(messages: TableMessages) -> list[WantedMessage]:
    """The notices that the channel should have. Those that come due together share a message."""
    players, posted = messages.sent.players.values(), messages.sent.channel
    sharing = Counter(name for player in players for name in player.notices.values())
    groups: dict[tuple[str, Notice], list[int]] = defaultdict(list)
    new: dict[Notice, str] = {}

    def unused(name: str) -> str:
        """A name that no message has. Only a new message rings, and an edit does not."""
        return unused(f"{name}+") if name in sharing or name in posted else name

    for user_id in messages.table.people if messages.table.state is not None else ():
        player, names = messages.sent.player(user_id), {}
        for own, notice in _notices_for(messages, user_id).items():
            name = player.notices.get(own)
            if name is None:
                is_up = own in posted and own not in sharing
                name = own if is_up else new.setdefault(notice, unused(own))
            elif sharing[name] > 1 and name in messages.rejected:
                name = unused(own)  # AutoMod can limit the mentions in one message.
            names[own] = name
            groups[name, notice].append(user_id)
        player.notices = names
    return [
        WantedMessage(name, notice(messages.table, users))
        for (name, notice), users in groups.items()
    ]
