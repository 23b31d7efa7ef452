"""Replaying the last finished hand from its transcript, to recover what a player saw each turn."""

from collections.abc import Iterator

from bot.games.racko import match, turn, views
from bot.games.racko.state import State
from bot.games.racko.types import Verb
from bot.games.racko.views import PlayedTurn
from bot.games.types import Move


def turns(state: State, seat: int) -> Iterator[PlayedTurn]:
    """Yield the seat's turns in the last finished hand. `state.last_transcript` must be set."""
    transcript = state.last_transcript
    assert transcript is not None
    step = transcript.first_step
    hand = match.deal(state.seed, state.players, state.history[-1].number, step)
    state = State(state.options, state.seed, state.players, hand, step)
    for drawn, slot in transcript.choices:
        mover = state.hand.turn
        before = views.private(state, mover)
        state = turn.apply(state, mover, Move(Verb.DRAW if drawn else Verb.TAKE))
        holding = views.private(state, mover)
        if mover == seat:
            yield PlayedTurn(before, holding, slot)
        state = turn.apply(state, mover, holding.move_to(slot))
