"""Classifying a change to a table: whose messages it affects, and how urgently."""

from dataclasses import fields
from operator import attrgetter

from bot.games.types import WaitKind
from bot.messages import reminders
from bot.messages.table_messages import CHANNEL, TableMessages
from bot.tables.table import AnyTable, Table

_COMPARED_APART = {"state", "deadline", "revision", "changed_at", "last_mover"}
_other_fields = attrgetter(*(f.name for f in fields(Table) if f.name not in _COMPARED_APART))


def _shown_deadline(table: AnyTable) -> object:
    """Return the times in a table's deadline that affect its messages, or None if it has none.

    If they are equal before and after a move, no message needs an edit for the deadline's sake.
    """
    deadline = table.deadline
    return deadline and (deadline.at, deadline.closes_at, deadline.stopped_at)


def is_private_move(before: AnyTable, after: AnyTable) -> bool:
    """True if a move changes only the mover's own messages, as **Draw** does.

    This relies on a rule that every game must keep: a move that changes what another seat sees also
    changes the public view or the status.
    """
    if before.state is None or after.state is None or before.status != after.status:
        return False
    if any(table.deadline and table.deadline.reminded for table in (before, after)):
        return False
    return (
        _shown_deadline(before) == _shown_deadline(after)
        and _other_fields(before) == _other_fields(after)
        and before.game.public(before.state) == after.game.public(after.state)
    )


def _non_move_parts(table: AnyTable) -> object:
    """Return a table's removed texts, proposals, pause, options, and players' names and presence.

    Ordinary moves change none of these, so `is_routine` compares them before and after a change.
    """
    people = [(player.name, player.presence) for player in table.players]
    return table.amendments, table.proposals, table.paused, table.options, people


def is_routine(before: AnyTable, after: AnyTable) -> bool:
    """True if a change to a table is only ordinary play, such as a move or a timeout.

    That is, these are unchanged: the players' names and presence, the options, the pause, the texts
    removed by moderators, and the proposals (such as to end the game) that players vote on.
    """
    return _non_move_parts(before) == _non_move_parts(after)


def can_wait(messages: TableMessages, recipient: int) -> bool:
    """True if, after an ordinary move or timeout, this recipient's messages are not urgent.

    `recipient` is a player's user id, or `CHANNEL` for the public board. A player's messages are
    urgent if the game has just begun to await their move, or they are due a reminder. The board is
    urgent when the game begins to await new moves, unless that is only the next player's turn.

    Call this before `reminders.note_waits`, which overwrites the record of who was awaited.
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
