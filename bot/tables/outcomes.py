"""Who has won at a table, and the result that is stored for it."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from bot.games.types import (
    O,
    Outcome,
    Presence,
    S,
    Standing,
    leaders,
)
from bot.store.results import PlayerResult, Result
from bot.tables import snapshot
from bot.tables.rights import require_dealt
from bot.tables.table import Player, Table


def outcome(table: Table[O, S]) -> Outcome | None:
    """The result of a table, if somebody has won at it."""
    if table.state is None:
        return None
    return table.game.outcome(table.state) or _won_on_points(table)


def _won_on_points(table: Table[O, S]) -> Outcome | None:
    """The outcome of a game that has ended with none of its own. A leaver cannot win."""
    if table.ending or table.status.wait:
        return None
    totals, gone = table.game.totals(require_dealt(table)), table.seats(Presence.GONE)
    winners = leaders({seat: n for seat, n in enumerate(totals) if n and seat not in gone})
    standings = tuple(Standing(seat in winners, points) for seat, points in enumerate(totals))
    return Outcome({}, standings, table.status.round, rated=True) if winners else None


def _departure(table: Table[O, S], player: Player) -> Literal["left", "kicked"] | None:
    if player.presence is not Presence.GONE:
        return None
    return "kicked" if player.user_id in table.kicked else "left"


def result_of(table: Table[O, S], decided: Outcome, now: float) -> Result:
    if table.result:  # Play after the win, as in a finale, changes nothing but the statistics.
        pairs = zip(table.result.players, decided.standings, strict=True)
        players = tuple(replace(player, stats=standing.stats) for player, standing in pairs)
        return replace(table.result, players=players)
    players = tuple(
        PlayerResult(
            user_id=player.user_id,
            name=player.name,
            won=standing.won,
            total_points=standing.total_points,
            departure=_departure(table, player),
            joined_in=player.joined_in,
            stats=standing.stats,
        )
        for player, standing in zip(table.players, decided.standings, strict=True)
    )
    return Result(
        game_id=table.id,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        finished_at=datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        finished_early=table.finished_early,
        params=decided.params,
        options=snapshot.dump_options(table.game, table.options),
        pace=table.pace.value,
        players=players,
        rated=decided.rated and not table.finished_early,
        length=decided.length,
        kind=table.kind.name,
    )
