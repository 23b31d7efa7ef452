"""How a game ends. Every way of ending goes through `end`."""

from dataclasses import replace

from bot.games.types import O, Presence, S
from bot.tables.table import MISSES_TO_BE_AWAY, Ending, Table


def end(table: Table[O, S], ending: Ending, by: tuple[int, ...] = ()) -> Table[O, S]:
    """End a table, at the word of the users `by` if anyone asked for it.

    Unless it is abandoned, its game is finished as it stands, and `play.advance` then notes the
    result. There is one whenever somebody has scored, or has won by forfeit.
    """
    game, state = table.game, table.state
    if state is not None and table.status.wait and ending is not Ending.ABANDONED:
        if ending is not Ending.FINISHED:
            state = game.reseat(state, _presences_when_cut_short(table))
        state = game.finish(state) if game.status(state).wait else state
    return replace(table, state=state, ending=ending, stopped_by=by)


def finish_now(table: Table[O, S], by: tuple[int, ...] = ()) -> Table[O, S]:
    """End a game by agreement. One that is short-handed ends as it would if it were left alone."""
    ending = Ending.DESERTED if table.is_short_handed else Ending.FINISHED
    return end(replace(table, finished_early=True), ending, by)


def _presences_when_cut_short(table: Table[O, S]) -> list[Presence]:
    """Count as gone those who fell silent while somebody else played on, and the others as here.

    When all go to bed together, the order of their turns decides who is marked away first. That
    must not cost anyone the game.
    """
    seated = table.seats(Presence.HERE, Presence.AWAY)
    fewest = min((table.players[seat].missed for seat in seated), default=0)
    presences = [player.presence for player in table.players]
    for seat in seated:
        fell_silent = table.players[seat].missed >= fewest + MISSES_TO_BE_AWAY
        presences[seat] = Presence.GONE if fell_silent else Presence.HERE
    return presences
