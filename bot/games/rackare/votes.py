"""Voting for a sentence by reacting with its letter (rule K9 in `docs/players/rackare.md`)."""

from collections import Counter

from bot.games.rackare import rounds
from bot.games.rackare.state import State
from bot.games.rackare.types import Haiku, Mode, Phase
from bot.games.types import Ballot, Move, Presence, StaleMoveError, leaders


def is_open(state: State) -> bool:
    """True if emoji reactions count as votes now: in the voting phase.

    In democracy mode, where everyone votes, they also count while the sentences are read out.
    """
    early = state.round.phase is Phase.READ and state.variant.mode is Mode.DEMOCRACY
    return early or state.round.phase is Phase.VOTE


def apply(state: State, seat: int, move: Move) -> State:
    """Return the state after a move that adds, removes or recounts a seat's voting reactions.

    Each reaction is stored as a sentence's index (0 is A). An index can appear twice: as a normal
    reaction and as a Discord super reaction. Raises `StaleMoveError` if voting is closed.
    """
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
    """Order a seat's `current` reactions (sentence indexes) oldest first, as the last is the vote.

    Those already stored in `known` keep its order, and come first. New ones follow in descending
    order, so of new reactions A and B, A becomes the vote.
    """
    kept, unseen = [], list(current)
    for letter in known:
        if letter in unseen:
            unseen.remove(letter)
            kept.append(letter)
    return kept + sorted(unseen, reverse=True)


def vote_of(state: State, seat: int) -> int | None:
    """Return the index of the sentence that the seat votes for, or None.

    The vote is the seat's newest reaction to a sentence that no moderator has removed.
    """
    newest_first = reversed(state.players[seat].reactions)
    return next((letter for letter in newest_first if letter in state.unstruck_letters), None)


def awaited(state: State) -> tuple[int, ...]:
    """Return the seats that have not yet voted.

    A vote for the player's own sentence counts as a vote here. Otherwise the others could tell
    which sentence is theirs.
    """
    excused = state.round.king if state.round.kingless else None
    return tuple(
        seat
        for seat in state.seats(Presence.HERE)
        if seat != excused and vote_of(state, seat) is None
    )


def _cast(state: State) -> dict[int, int]:
    """Return, by seat, the index of the sentence voted for. Players who left are omitted."""
    letters = {seat: vote_of(state, seat) for seat in state.seats(Presence.HERE, Presence.AWAY)}
    return {seat: letter for seat, letter in letters.items() if letter is not None}


def as_cast(state: State) -> Counter[int]:
    """Return each sentence's number of votes, by its index (0 is A), as the public sees them.

    This includes a vote by the sentence's own author, which does not count towards winning.
    """
    return Counter(_cast(state).values())


def voted_for_own(state: State, letter: int) -> bool:
    return _cast(state).get(state.round.authors[letter]) == letter


def count(state: State) -> tuple[int, ...]:
    """Return the indexes (0 is A) of the plays with the most votes, not counting authors' own.

    If no vote counts, a normal round returns every play as tied, and a haiku round returns none. A
    play that a moderator removed is never returned.
    """
    authors = state.round.authors
    tally = Counter(letter for seat, letter in _cast(state).items() if authors[letter] != seat)
    # A called haiku decides the game, so a kicked player must not win it.
    decides = state.round.haiku is Haiku.CALLED
    barred = [seat for seat in authors if decides and state.players[seat].disqualified]
    best = leaders({at: tally[at] for at in state.unstruck_letters if authors[at] not in barred})
    return tuple(letter for letter in best if tally[letter] or not state.round.haiku)
