"""How a game ends. Every way of ending goes through `end`."""

from dataclasses import replace

from bot.games.types import O, Presence, S
from bot.tables.table import MISSES_TO_BE_AWAY, Ending, Table


def end(table: Table[O, S], ending: Ending, by: tuple[int, ...] = ()) -> Table[O, S]:
    """Return the table ended for the reason `ending`. `by` has the ids of any users who asked.

    Unless `ending` is `ABANDONED`, the game is finished with its current scores. `play.advance`
    then records a result, if somebody has scored or has won by forfeit.
    """
    game, state = table.game, table.state
    if state is not None and table.status.wait and ending is not Ending.ABANDONED:
        if ending is not Ending.FINISHED:
            state = game.reseat(state, _presences_when_cut_short(table))
        state = game.finish(state) if game.status(state).wait else state
    return replace(table, state=state, ending=ending, stopped_by=by)


def finish_now(table: Table[O, S], by: tuple[int, ...] = ()) -> Table[O, S]:
    """Return the table with its game ended early, as the users whose ids are in `by` agreed.

    Its ending is `FINISHED`, or `DESERTED` if too few players remained to continue.
    """
    ending = Ending.DESERTED if table.is_short_handed else Ending.FINISHED
    return end(replace(table, finished_early=True), ending, by)


def _presences_when_cut_short(table: Table[O, S]) -> list[Presence]:
    """Return whether each seat counts as here, gone or a computer, to score a game ended early.

    A player who has not left counts as gone only if they missed at least `MISSES_TO_BE_AWAY` more
    deadlines than the most active player. When all stop playing at once, turn order decides who is
    marked away first, and that must not cost anyone the game.
    """
    seated = table.seats(Presence.HERE, Presence.AWAY)
    fewest = min((table.players[seat].missed for seat in seated), default=0)
    presences = [player.presence for player in table.players]
    for seat in seated:
        stopped_playing = table.players[seat].missed >= fewest + MISSES_TO_BE_AWAY
        presences[seat] = Presence.GONE if stopped_playing else Presence.HERE
    return presences
