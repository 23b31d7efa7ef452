"""Making a move, and what follows any change: computers' moves, the result and the deadline."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.errors import GameOverError, RefusalError
from bot.games.types import (
    Ballot,
    IllegalMoveError,
    Move,
    O,
    Presence,
    S,
    StaleMoveError,
)
from bot.i18n import _
from bot.tables import absence, deadlines, dealing, endings, proposals
from bot.tables.outcomes import outcome, result_of
from bot.tables.rights import require_dealt, require_not_forgotten, require_seat
from bot.tables.table import Ending, Person, Table

POINTS_CHARTED = 40


def move(
    table: Table[O, S], person: Person, step: int | None, made: Move, now: float
) -> Table[O, S]:
    """Apply a player's move.

    `step` is the game step that its button carried, or None for a command.

    Raises `StaleMoveError` if the game is no longer at that step.
    """
    seat = require_seat(table, person)
    state = require_dealt(table)
    made_at = table.status.step
    if step not in {None, made_at}:
        raise StaleMoveError
    if table.kind.ends_at is not None and now >= table.kind.ends_at:  # The timer may be late.
        raise GameOverError
    if table.pause_reason and made.verb not in table.game.unpausable:
        raise RefusalError(_("The game is paused. The board says how to go on."))
    table = replace(table, state=table.game.apply(state, seat, made))
    player = table.players[seat]
    if player.missed or player.excused:
        table = table.with_player_no_reseat(seat, missed=0, excused=False)
    if made.verb not in player.first_steps:
        first_steps = {**player.first_steps, made.verb: made_at}
        table = table.with_player_no_reseat(seat, first_steps=first_steps)
    return deadlines.note_move(table, seat, now)


def cheer(table: Table[O, S], person: Person, step: int, made: Move) -> Table[O, S]:
    """Apply a cheer: an action, such as laughing at a card, that spectators may also take.

    It does not affect the deadline. Raises `StaleMoveError` unless the game is still at `step`.
    """
    require_not_forgotten(person)
    if step != table.status.step:
        raise StaleMoveError
    state = table.game.cheer(require_dealt(table), person.id, table.people.get(person.id), made)
    return table if state is table.state else replace(table, state=state)


def react(table: Table[O, S], person: Person, step: int, made: Move, now: float) -> Table[O, S]:
    """Apply the move `made` that a person chose by adding an emoji reaction during a vote.

    A seated player's reaction counts as their vote. A spectator's is recorded, but scores nothing.
    """
    if person.id in table.people:
        return move(table, person, step, made, now)
    return cheer(table, person, step, made)


def recount(table: Table[O, S], step: int, letters: Mapping[int, Sequence[int]]) -> Table[O, S]:
    """Replace the stored votes with `letters`: each user id's reactions, as indexes (0 for A).

    Raises `StaleMoveError` if the game is no longer at `step`.
    """
    return deadlines.restart_if_more_awaited(
        _apply_ballot_moves(table, step, Ballot.RECOUNT, letters), table
    )


def keep_votes(table: Table[O, S], step: int, letters: Mapping[int, Sequence[int]]) -> Table[O, S]:
    """Tell the game that the votes so far must still count once their emoji reactions are gone.

    Use it when the voting message is reposted. `letters` has any reactions on the old message that
    should also count, as indexes (0 for A) by user id.
    """
    return _apply_ballot_moves(table, step, Ballot.KEEP, letters)


def _apply_ballot_moves(
    table: Table[O, S], step: int, verb: Ballot, letters: Mapping[int, Sequence[int]]
) -> Table[O, S]:
    if step != table.status.step:
        raise StaleMoveError
    state = require_dealt(table)
    for user_id, seat in table.people.items():
        state = table.game.apply(state, seat, Move(verb, tuple(letters.get(user_id, ()))))
    for user_id in sorted({*letters, *table.game.audience(state)} - table.people.keys()):
        with suppress(IllegalMoveError, StaleMoveError):
            made = Move(verb, tuple(letters.get(user_id, ())))
            state = table.game.cheer(state, user_id, None, made)
    return table if state == table.state else replace(table, state=state)


def advance(table: Table[O, S], now: float) -> Table[O, S]:
    """Do all that follows a change to a table, until the game needs a person's move.

    That is: carry out what the players have voted for (such as a kick), let computers move, record
    any result, and set the deadline.
    """
    if _is_open(table):
        table = proposals.resolve(table)
    table = absence.pass_on_host(table).with_bookkeeping(changed_at=now)
    if table.state is None:
        return dealing.update_host_timer(table, now)
    table = _note_progress(table)
    while _is_open(table) and not table.pause_reason:
        if (stepped := _next_step(table)) is None:
            break
        table = _note_progress(stepped)
    if table.ending is None and not _is_open(table):
        table = endings.end(table, Ending.FINISHED)
    if decided := outcome(table):
        table = replace(table, result=result_of(table, decided, now))
    return deadlines.update(table, now)


def _next_step(table: Table[O, S]) -> Table[O, S] | None:
    """Return the table after one automatic step, or None if the game is waiting for a person.

    The step is one that the game takes itself, such as a computer's move, or a timeout if all the
    players who must move are away or have left.
    """
    state, wait = require_dealt(table), table.status.wait
    if (step := table.game.proceed(state)) is not None:
        return replace(table, state=step)
    if wait and wait.seats and set(wait.seats).isdisjoint(table.seats(Presence.HERE)):
        return deadlines.time_out(table, wait)
    return None


def _note_progress(table: Table[O, S]) -> Table[O, S]:
    """Record each seat's total at the start of a round, for the chart in the standings.

    Beyond `POINTS_CHARTED` entries, drop the entry whose neighbours are closest together.
    """
    done = table.status.round - 1
    if done <= max(table.progress, default=-1):
        return table
    progress = {**table.progress, done: table.game.totals(require_dealt(table))}
    if len(progress) > POINTS_CHARTED:
        points = list(progress)
        densest = min(range(1, POINTS_CHARTED), key=lambda at: points[at + 1] - points[at - 1])
        del progress[points[densest]]
    return replace(table, progress=progress)


def _is_open(table: Table[O, S]) -> bool:
    return table.ending is None and (table.state is None or table.status.wait is not None)
