"""K9: voting for a sentence, by reacting with its letter."""

from collections import Counter

from bot.games.rackare import rounds
from bot.games.rackare.state import State
from bot.games.rackare.types import Haiku, Mode, Phase
from bot.games.types import Ballot, Move, Presence, StaleMoveError, leaders


def is_open(state: State) -> bool:
    """Whether reactions count as votes now. In a democracy they do during the reading too."""
    early = state.round.phase is Phase.READ and state.variant.mode is Mode.DEMOCRACY
    return early or state.round.phase is Phase.VOTE


def apply(state: State, seat: int, move: Move) -> State:
    """Update a seat's reactions. A letter can be there twice: plain, and as a super reaction."""
    if not is_open(state):
        raise StaleMoveError
    reactions, kept = list(state.players[seat].reactions), state.players[seat].kept
    letters = [letter for letter in move.args if letter < len(state.round.authors)]
    match move.verb, letters:
        case Ballot.REACT, [letter]:
            state = rounds.note_back(state, seat)
            if letter in kept:
                reactions.remove(letter)
            reactions.append(letter)
        case Ballot.UNREACT, [letter] if letter in reactions:
            reactions.remove(letter)
        case Ballot.RECOUNT, _:
            reactions = _recount(reactions, [*letters, *set(kept).difference(letters)])
        case Ballot.KEEP, _:
            reactions += sorted(set(letters).difference(reactions), reverse=True)
            return state.with_player(seat, reactions=tuple(reactions), kept=tuple(reactions))
        case _:
            raise StaleMoveError
    kept = tuple(letter for letter in kept if letter not in letters)
    return state.with_player(seat, reactions=tuple(reactions), kept=kept)


def _recount(known: list[int], current: list[int]) -> list[int]:
    """Match the known reactions to those on the message. Of new ones, the first letter wins."""
    kept, unseen = [], list(current)
    for letter in known:
        if letter in unseen:
            unseen.remove(letter)
            kept.append(letter)
    return kept + sorted(unseen, reverse=True)


def vote_of(state: State, seat: int) -> int | None:
    """The letter that the seat votes for: its newest reaction to a play that stands."""
    newest_first = reversed(state.players[seat].reactions)
    return next((letter for letter in newest_first if letter in state.unstruck_letters), None)


def awaited(state: State) -> tuple[int, ...]:
    """The seats that have yet to react. A vote for oneself will do, or it would expose them."""
    excused = state.round.king if state.round.kingless else None
    return tuple(
        seat
        for seat in state.seats(Presence.HERE)
        if seat != excused and vote_of(state, seat) is None
    )


def _cast(state: State) -> dict[int, int]:
    """The letter of each seat that has voted and has not left."""
    letters = {seat: vote_of(state, seat) for seat in state.seats(Presence.HERE, Presence.AWAY)}
    return {seat: letter for seat, letter in letters.items() if letter is not None}


def as_cast(state: State) -> Counter[int]:
    """The votes for each letter as anyone can count them, and so with its author's own."""
    return Counter(_cast(state).values())


def voted_for_own(state: State, letter: int) -> bool:
    return _cast(state).get(state.round.authors[letter]) == letter


def count(state: State) -> tuple[int, ...]:
    """The letters with the most votes. With no votes, that is every sentence, but no poem."""
    authors = state.round.authors
    tally = Counter(letter for seat, letter in _cast(state).items() if authors[letter] != seat)
    # A called haiku decides the game, which someone who was kicked cannot win.
    decides = state.round.haiku is Haiku.CALLED
    barred = [seat for seat in authors if decides and state.players[seat].disqualified]
    best = leaders({at: tally[at] for at in state.unstruck_letters if authors[at] not in barred})
    return tuple(letter for letter in best if tally[letter] or not state.round.haiku)
