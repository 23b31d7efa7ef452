"""Logging when a game opens, starts, stalls or ends. The log lines name no person or card."""

import logging

from bot.tables.table import AnyTable, PauseReason

log = logging.getLogger(__name__)


def describe(table: AnyTable) -> str:
    """Name a game and its channel for the log.

    A DM's id is left out, as it identifies the player.
    """
    if table.kind.in_server:
        place = f"server {table.guild_id}, channel {table.channel_id}"
    else:
        place = "played alone"
    return f"Game {table.id} ({table.game.name}, {place})"


def log_change(before: AnyTable | None, table: AnyTable) -> None:
    if before is None and table.state is None:
        log.info("%s opens its lobby.", describe(table))
    if table.state is not None and (before is None or before.state is None):
        log.info("%s starts. Players: %d.", describe(table), len(table.players))
    if table.ending:
        if not (before and before.ending):
            result = "a result" if table.result else "no result"
            log.info("%s ends (%s), with %s.", describe(table), table.ending, result)
    elif before and _lacks_players(before) != _lacks_players(table):
        change = (
            "stalls: too few players are left" if _lacks_players(table) else "has players again"
        )
        log.info("%s %s.", describe(table), change)


def _lacks_players(table: AnyTable) -> bool:
    return table.pause_reason is PauseReason.SHORT_HANDED
