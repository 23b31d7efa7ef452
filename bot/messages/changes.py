"""Who needs to be shown a change to a table, and how soon."""

from dataclasses import fields
from operator import attrgetter

from bot.games.types import WaitKind
from bot.messages import reminders
from bot.messages.table_messages import CHANNEL, TableMessages
from bot.tables.table import AnyTable, Table

_COMPARED_APART = {"state", "deadline", "revision", "changed_at", "last_mover"}
_other_fields = attrgetter(*(f.name for f in fields(Table) if f.name not in _COMPARED_APART))


def _clock(table: AnyTable) -> object:
    """What the messages show of a table's deadline."""
    deadline = table.deadline
    return deadline and (deadline.at, deadline.closes_at, deadline.stopped_at)


def is_private_move(before: AnyTable, after: AnyTable) -> bool:
    """True if a player's move shows in nobody's messages but their own, as **Draw** does.

    A game must keep to this rule: a move that changes what another seat sees also changes the
    public view or the status.
    """
    if before.state is None or after.state is None or before.status != after.status:
        return False
    if any(table.deadline and table.deadline.reminded for table in (before, after)):
        return False
    return (
        _clock(before) == _clock(after)
        and _other_fields(before) == _other_fields(after)
        and before.game.public(before.state) == after.game.public(after.state)
    )


def _beyond_play(table: AnyTable) -> object:
    people = [(player.name, player.presence) for player in table.players]
    return table.amendments, table.proposals, table.paused, table.options, people


def is_routine(before: AnyTable, after: AnyTable) -> bool:
    """Whether a change is only a move or the clock's, and not a pause, a proposal or the like."""
    return _beyond_play(before) == _beyond_play(after)


def can_wait(messages: TableMessages, recipient: int) -> bool:
    """Whether nobody needs a queue's part of a routine change. Ask before `reminders.note_waits`.

    A player needs their view when awaited anew, and their reminder. Everyone needs the board
    when it begins a wait, unless that is only the next player's turn.
    """
    table, sent, wait = messages.table, messages.sent, messages.table.status.wait
    if wait is None or table.status.round != sent.round or messages.queue(recipient).failures:
        return False
    if recipient == CHANNEL:
        return not messages.recount and (wait.kind is WaitKind.TURN or wait.key == sent.wait)
    if table.people[recipient] not in table.awaited:
        return True
    player = sent.player(recipient)
    return player.wait == wait.key and bool(
        player.reminder or not reminders.reminder_key(messages, recipient)
    )
