"""Laughs: reactions to a sentence, from players or spectators, that give no points."""

from collections import Counter
from dataclasses import replace

from bot.games.rackare import votes
from bot.games.rackare.state import Laughter, State
from bot.games.rackare.types import MOST_LAUGHERS, Mode, Phase, Reason, Verb
from bot.games.types import Ballot, IllegalMoveError, Move, StaleMoveError


def takes_clicks(state: State) -> bool:
    """True if each sentence now has a 😂 button: while a King reads out or judges the answers.

    When everyone votes, emoji reactions are used instead.
    """
    return state.variant.mode is Mode.KING and state.round.phase in {Phase.READ, Phase.JUDGE}


def apply(state: State, user_id: int, seat: int | None, move: Move) -> State:
    """Record a click on a sentence's 😂 button, or a change in a spectator's emoji reactions.

    Both are laughs, which give no points. `seat` is None for a spectator. A laugh at the player's
    own sentence is recorded too, and `count` excludes it later.
    """
    laughs = state.round.laughs
    before = laughs.get(user_id, Laughter(seat))
    if move.verb == Verb.LAUGH:
        after = replace(_click(state, before, move), seat=seat)
    else:
        after = _react(state, before, move)
    if after == before:
        return state
    spectators = sum(each.seat is None for each in laughs.values())
    if seat is None and user_id not in laughs and spectators >= MOST_LAUGHERS:
        raise IllegalMoveError(Reason.AUDIENCE_FULL)
    return state.with_round(laughs={**laughs, user_id: after})


def _click(state: State, laughter: Laughter, move: Move) -> Laughter:
    if (
        not takes_clicks(state)
        or len(move.args) != 1
        or move.args[0] not in range(state.round.read)
    ):
        raise StaleMoveError
    return replace(laughter, letters=tuple(sorted({*laughter.letters, *move.args})))


def _react(state: State, laughter: Laughter, move: Move) -> Laughter:
    if not votes.is_open(state):
        raise StaleMoveError
    letters = {letter for letter in move.args if letter < len(state.round.authors)}
    reactions = set(laughter.reactions)
    match move.verb:
        case Ballot.REACT:
            reactions |= letters
        case Ballot.UNREACT:
            reactions -= letters
        case Ballot.RECOUNT:
            reactions = letters
        case Ballot.KEEP:
            return Laughter(laughter.seat, tuple(sorted({*laughter.letters, *reactions, *letters})))
        case _:
            raise StaleMoveError
    return replace(laughter, reactions=tuple(sorted(reactions)))


def of_seat(state: State, seat: int) -> tuple[int, ...]:
    """Return the indexes (0 for A) of the sentences whose 😂 this seat has clicked this round."""
    return next((each.letters for each in state.round.laughs.values() if each.seat == seat), ())


def count(state: State) -> Counter[int]:
    """Return how many people laughed at each sentence this round, by its index (0 for A).

    A laugh is a click on 😂 or a spectator's reaction. The author's own is not counted.
    """
    return Counter(
        letter
        for each in state.round.laughs.values()
        for letter in {*each.letters, *each.reactions}
        if state.round.authors[letter] != each.seat
    )
