"""Working out who has won at a table, and building the result that is stored."""

from dataclasses import replace

from bot.games.types import (
    O,
    Outcome,
    Presence,
    S,
    Standing,
    leaders,
)
from bot.store.results import PlayerResult, Result, as_finished_at
from bot.tables import endings, snapshot
from bot.tables.rights import require_dealt
from bot.tables.table import Ending, Player, Table


def outcome(table: Table[O, S]) -> Outcome | None:
    """The game's outcome if somebody has won, or else None."""
    if table.state is None:
        return None
    return table.game.outcome(table.state) or _won_on_points(table)


def _won_on_points(table: Table[O, S]) -> Outcome | None:
    """Give the win to the top scorers of a game that has stopped without naming a winner.

    Players who have left cannot win, unless no active person remains. None if the game is still
    going, or nobody who can win has points.
    """
    state = require_dealt(table)
    if table.game.status(state).wait:
        return None
    totals, gone = table.game.totals(state), table.seats(Presence.GONE) if table.present else ()
    winners = leaders({seat: n for seat, n in enumerate(totals) if n and seat not in gone})
    standings = tuple(
        Standing(seat in winners, points, forfeited=seat in gone)
        for seat, points in enumerate(totals)
    )
    return Outcome({}, standings, table.status.round, rated=True) if winners else None


def standings_if_finished(table: Table[O, S]) -> tuple[Standing, ...]:
    """Each seat's result if the game were ended early and scored now. Empty if nobody would win."""
    decided = outcome(endings.finish_now(table))
    return decided.standings if decided else ()


def would_win(table: Table[O, S], user_id: int) -> bool:
    standings = standings_if_finished(table)
    return bool(standings) and standings[table.people[user_id]].won


def _player_result(table: Table[O, S], player: Player, standing: Standing) -> PlayerResult:
    is_kicked = player.user_id in table.kicked
    has_left = player.presence is Presence.GONE or standing.forfeited
    return PlayerResult(
        user_id=player.user_id,
        name=player.name,
        won=standing.won,
        total_points=standing.total_points,
        departure="kicked" if is_kicked else "left" if has_left else None,
        stats=standing.stats,
        rated=standing.rated and not (is_kicked or player.excused),
        forfeited=standing.forfeited or is_kicked,
    )


def _is_rated(table: Table[O, S], decided: Outcome) -> bool:
    """True if the result counts towards the players' ratings.

    A game that had to end, as for lack of players, counts if enough of it was played. One that
    could have gone on but was finished early does not, since a moderator can do that alone.
    """
    if table.ending in {None, Ending.FINISHED}:
        return decided.rated and not table.finished_early
    return decided.rated and decided.long_enough


def result_of(table: Table[O, S], decided: Outcome, now: float) -> Result:
    if table.result:  # Play after the win, as in a finale, changes nothing but the statistics.
        pairs = zip(table.result.players, decided.standings, strict=True)
        players = tuple(replace(player, stats=standing.stats) for player, standing in pairs)
        return replace(table.result, players=players)
    seats = zip(table.players, decided.standings, strict=True)
    players = tuple(_player_result(table, player, standing) for player, standing in seats)
    return Result(
        game_id=table.id,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        finished_at=as_finished_at(now),
        finished_early=table.finished_early,
        params=decided.params,
        options=snapshot.dump_options(table.game, table.options),
        pace=table.pace.value,
        players=players,
        rated=_is_rated(table, decided),
        length=decided.length,
        kind=table.kind.name,
    )
