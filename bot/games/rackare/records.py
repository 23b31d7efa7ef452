"""What is kept of a finished round: its result, and any sentence that is the game's best yet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.rackare import laughs, votes
from bot.games.rackare.state import Memorable, Play, RoundRecord, State
from bot.games.types import RESULTS_KEPT

BEST_KEPT = 3


def keep(state: State, winning: Sequence[int], *, by_lot: bool) -> State:
    """Put the round on record with these letters as its winners, and forget who laughed."""
    round_, cast, laughed = state.round, votes.as_cast(state), laughs.count(state)
    plays = [
        Play(seat, state.players[seat].picks, cast[letter], laughed[letter])
        for letter, seat in enumerate(round_.authors)
    ]
    wins = tuple(plays[letter] for letter in winning)
    # The sort is stable, so equals stay in the order of their letters, and not of their seats.
    others = sorted((play for play in plays if play not in wins), key=lambda play: -play.applause)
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
    state = replace(state, history=(*state.history, record)[-RESULTS_KEPT:])
    return _keep_best(state, record).with_round(laughs={})


def _keep_best(state: State, record: RoundRecord) -> State:
    """Note the round's sentences if they are among the best. Of equals, the later is kept."""
    if record.prompt is None:
        return state
    won = [Memorable(record.number, record.prompt, play) for play in record.wins]
    best = sorted((*won, *state.best), key=lambda each: -each.play.applause)
    favourite = state.favourite
    for play in record.others[:1]:
        if play.applause >= (favourite.play.applause if favourite else 1):
            favourite = Memorable(record.number, record.prompt, play)
    return replace(state, best=tuple(best[:BEST_KEPT]), favourite=favourite)
