"""A move, and all that follows from any change to a table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from bot.games.types import Ballot, Move, Outcome, Presence, StaleMoveError, put
from bot.i18n import _
from bot.store.results import PlayerResult, Result
from bot.tables import absence, deadlines, proposals, snapshot
from bot.tables.rights import require_dealt, require_seat
from bot.tables.table import AnyTable, Ending, Person, Player, RefusalError

POINTS_CHARTED = 40


def move(table: AnyTable, person: Person, step: int, made: Move, now: float) -> AnyTable:
    seat = require_seat(table, person)
    require_dealt(table)
    if step != table.status.step:
        raise StaleMoveError
    if table.pause_reason and made.verb not in table.game.unpausable:
        raise RefusalError(_("The game is paused. The board says how to go on."))
    table = replace(table, state=table.game.apply(table.state, seat, made))
    player = table.players[seat]
    if made.verb in table.game.tip_verbs and made.verb not in player.first_steps:
        player = replace(player, first_steps={**player.first_steps, made.verb: step})
        table = replace(table, players=put(table.players, seat, player))
    return deadlines.note_move(table, seat, now)


def recount(table: AnyTable, step: int, letters: Mapping[int, Sequence[int]]) -> AnyTable:
    """Make the stored votes agree with each user's reactions, as read from the ballot."""
    if step != table.status.step:
        raise StaleMoveError
    state = table.state
    for user_id, seat in table.people.items():
        standing = tuple(letters.get(user_id, ()))
        state = table.game.apply(state, seat, Move(Ballot.RECOUNT, standing))
    # Those whose votes were wiped need time to cast them again.
    return table if state == table.state else deadlines.restart(replace(table, state=state))


def settle(table: AnyTable, now: float) -> AnyTable:
    """Play on until a person is needed, note the result if there is one, and set the clock."""
    if _is_open(table):
        table = proposals.settle(table)
    table = replace(absence.pass_on_host(table), changed_at=now)
    if table.state is None:
        return table
    table = _charted(table)
    while _is_open(table) and not table.pause_reason:
        if (state := table.game.proceed(table.state)) is None:
            break
        table = _charted(replace(table, state=state))
    if outcome := table.game.outcome(table.state):
        table = replace(table, result=_result(table, outcome, now))
    if table.ending is None and not _is_open(table):
        table = replace(table, ending=Ending.FINISHED if table.result else Ending.ABANDONED)
    return deadlines.update(table, now)


def _charted(table: AnyTable) -> AnyTable:
    """Note the totals as a hand or round begins. Past the limit, the most crowded point goes."""
    done = table.status.round - 1
    if done <= max(table.progress, default=-1):
        return table
    progress = {**table.progress, done: table.game.totals(table.state)}
    if len(progress) > POINTS_CHARTED:
        points = list(progress)
        crowded = min(range(1, POINTS_CHARTED), key=lambda at: points[at + 1] - points[at - 1])
        del progress[points[crowded]]
    return replace(table, progress=progress)


def _is_open(table: AnyTable) -> bool:
    return table.ending is None and (table.state is None or table.status.wait is not None)


def _departure(table: AnyTable, player: Player) -> Literal["left", "kicked"] | None:
    if player.presence is not Presence.GONE:
        return None
    return "kicked" if player.user_id in table.kicked else "left"


def _result(table: AnyTable, outcome: Outcome, now: float) -> Result:
    if table.result:  # Play after the win, as in a finale, changes nothing but the statistics.
        pairs = zip(table.result.players, outcome.standings, strict=True)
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
        for player, standing in zip(table.players, outcome.standings, strict=True)
    )
    return Result(
        game_id=table.id,
        game=table.game.name,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        finished_at=datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        finished_early=table.finished_early,
        params=outcome.params,
        options=snapshot.dump_options(table.game, table.game.rematch(table.options, table.state)),
        pace=table.pace.value,
        players=players,
        rated=outcome.rated and not table.finished_early,
        length=outcome.length,
    )
