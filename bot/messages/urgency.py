"""Which messages can wait for a budget after a move, and which somebody needs at once."""

from bot.games.types import WaitKind
from bot.messages import calls
from bot.messages.table_messages import CHANNEL, TableMessages
from bot.tables.table import AnyTable


def _beyond_play(table: AnyTable) -> object:
    people = [(player.name, player.presence) for player in table.players]
    return table.strikes, table.proposals, table.paused, table.options, people


def is_routine(before: AnyTable, after: AnyTable) -> bool:
    """Whether a change is only a move or the clock's, and not a strike, a pause or the like."""
    return _beyond_play(before) == _beyond_play(after)


def can_wait(messages: TableMessages, key: int) -> bool:
    """Whether nobody needs a queue's part of a routine change. Ask before `calls.note_waits`.

    A player needs their view when they are awaited anew, and their nudge. Everyone needs the board
    when it begins a wait, unless that is only the next player's turn.
    """
    table, sent, wait = messages.table, messages.sent, messages.table.status.wait
    if wait is None or table.status.round != sent.round or messages.queue(key).failures:
        return False
    if key == CHANNEL:
        return not messages.recount and (wait.kind is WaitKind.TURN or wait.key == sent.wait)
    if table.people[key] not in table.awaited:
        return True
    player = sent.player(key)
    return player.wait == wait.key and bool(player.nudge or not calls.nudge_key(messages, key))
