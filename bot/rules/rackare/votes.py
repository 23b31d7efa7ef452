"""K9: votes, which are reactions."""

from collections import Counter

from bot.rules.base import Presence, StaleMoveError, leaders
from bot.rules.rackare.state import State
from bot.rules.rackare.terms import Mode, Phase


def is_open(state: State) -> bool:
    """Whether reactions are noted. In a democracy the eager may react during the reading."""
    early = state.round.phase is Phase.READ and state.variant.mode is Mode.DEMOCRACY
    return early or state.round.phase is Phase.VOTE


def _reactions(state: State, seat: int) -> list[int]:
    if not is_open(state):
        raise StaleMoveError
    return list(state.players[seat].reactions)


def react(state: State, seat: int, letter: int) -> State:
    if letter >= len(state.round.authors):
        raise StaleMoveError
    return state.with_player(seat, reactions=(*_reactions(state, seat), letter))


def unreact(state: State, seat: int, letter: int) -> State:
    """Take one reaction away. A super reaction can stand beside a plain one on the same letter."""
    reactions = _reactions(state, seat)
    if letter not in reactions:
        raise StaleMoveError
    reactions.remove(letter)
    return state.with_player(seat, reactions=tuple(reactions))


def recount(state: State, seat: int, standing: tuple[int, ...]) -> State:
    """Agree with the reactions that stand. Of those that came unseen, the first letter wins."""
    unseen = [letter for letter in standing if letter < len(state.round.authors)]
    known = []
    for letter in _reactions(state, seat):
        if letter in unseen:
            unseen.remove(letter)
            known.append(letter)
    return state.with_player(seat, reactions=(*known, *sorted(unseen, reverse=True)))


def vote_of(state: State, seat: int) -> int | None:
    """The seat's newest reaction that still stands."""
    reactions = state.players[seat].reactions
    return reactions[-1] if reactions else None


def may_vote(state: State, seat: int) -> bool:
    """When a vote stands in for the King's choice, it is the others who vote."""
    return state.variant.mode is Mode.DEMOCRACY or seat != state.round.king


def awaited(state: State) -> tuple[int, ...]:
    """Who has yet to react. A vote for oneself must pass here like any other, or it would show."""
    excused = state.round.king if state.round.kingless else None
    return tuple(
        seat
        for seat in state.seats(Presence.HERE)
        if seat != excused and vote_of(state, seat) is None
    )


def count(state: State) -> tuple[int, ...]:
    """The letters with the most votes. With no votes, that is all of them."""
    authors = state.round.authors
    tally = Counter(
        letter
        for seat in state.seats(Presence.HERE, Presence.AWAY)
        if may_vote(state, seat)
        and (letter := vote_of(state, seat)) is not None
        and authors[letter] != seat
    )
    return leaders({letter: tally[letter] for letter in range(len(authors))})
