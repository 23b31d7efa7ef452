"""Recording a finished round in the state: its result, and the game's best sentences so far."""

from collections.abc import Sequence
from dataclasses import replace

from bot.decks.model import Symbol
from bot.games.rackare import laughs, votes
from bot.games.rackare.state import Play, PlayInRound, RoundRecord, State
from bot.games.types import RESULTS_KEPT

BEST_KEPT = 3
WRITTEN_KEPT = 20


def keep(state: State, winning: Sequence[int], *, by_lot: bool) -> State:
    """Add the round's result to the history, and clear the record of who laughed.

    `winning` holds the winning plays' indexes in reading order. `by_lot` is True if the winner was
    drawn at random.
    """
    round_, cast, laughed = state.round, votes.as_cast(state), laughs.count(state)
    plays = [
        Play(
            seat,
            state.players[seat].picks,
            cast[letter],
            laughed[letter] if letter in state.unstruck_letters else 0,
            votes.voted_for_own(state, letter),
        )
        for letter, seat in enumerate(round_.authors)
    ]
    wins = tuple(plays[letter].as_counted() for letter in winning)
    # The sort is stable, so ties stay in letter order. Seat order would reveal the authors.
    losing = (play for letter, play in enumerate(plays) if letter not in winning)
    others = sorted(losing, key=lambda play: -play.applause)
    record = RoundRecord(
        round_.number,
        round_.prompt,
        wins,
        by_lot,
        round_.symbol,
        round_.confessions,
        tuple(others),
        round_.left_out,
    )
    written = (PlayInRound(record.prompt, p, record.number) for p in (*wins, *others) if p.written)
    penalty = [record.number] if wins and record.symbol is Symbol.PENALTY else []
    state = replace(
        state,
        history=(*state.history, record)[-RESULTS_KEPT:],
        written=(*state.written, *written)[-WRITTEN_KEPT:],
        penalty_rounds=(*state.penalty_rounds, *penalty),
    )
    return _keep_best(state, record).with_round(laughs={})


def keep_unjudged(state: State) -> State:
    """Add to `state.written` the current round's plays that were read out and have a typed card.

    Call this if the game ends before the round is judged, so that a moderator can still remove
    them.
    """
    round_ = state.round
    read = (Play(seat, state.players[seat].picks) for seat in round_.read_authors)
    written = (PlayInRound(round_.prompt, play, round_.number) for play in read if play.written)
    return replace(state, written=(*state.written, *written)[-WRITTEN_KEPT:])


def _keep_best(state: State, record: RoundRecord) -> State:
    """Update `state.best` and `state.favourite` from a round. On a tie, the later sentence wins."""
    if record.prompt is None:
        return state
    won = [PlayInRound(record.prompt, play, record.number) for play in record.wins]
    best = sorted((*won, *state.best), key=lambda each: -each.play.applause)
    favourite = state.favourite
    # A single vote may be the author's own, and checking that would reveal the author.
    liked = [play for play in record.others if play.laughs or play.votes > 1]
    for play in liked[:1]:
        if favourite is None or play.applause >= favourite.play.applause:
            favourite = PlayInRound(record.prompt, play, record.number)
    return replace(state, best=tuple(best[:BEST_KEPT]), favourite=favourite)
