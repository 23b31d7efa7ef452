"""Training's fast copies of the rules and the player agree with the real ones."""

import sys
from importlib.util import find_spec
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from bot.games.racko import turn
from bot.games.racko.computer import choose, learned_player, move_by, network
from bot.games.racko.types import Verb
from bot.games.types import Level
from tests.support import racko_positions as computers

pytestmark = pytest.mark.slow


def uncompiled(**options):
    return lambda function: function


# Without numba the same code runs as plain Python, which will do for a hand or two.
STAND_IN = SimpleNamespace(njit=uncompiled, register_jitable=uncompiled)
if find_spec("numba"):
    from training import model, observation, selfplay, tables, ways
else:
    with patch.dict(sys.modules, {"numba": STAND_IN, "numba.extending": STAND_IN}):
        from training import model, observation, selfplay, tables, ways

ONLY = np.array([0])


def slow_starter(view):
    """Wastes its first turns, so that the hand outlasts the draw pile."""
    if view.public.memory.turns < 15:
        return move_by(view, lambda *_: None)
    return choose(view, Level.EASY)


@pytest.mark.parametrize(("seats", "bonus"), [(2, False), (3, True), (4, False)])
def test_training_values_each_position_of_a_real_hand_as_the_bot_does(seats, bonus):
    weights, rng = network.load_weights(seats, bonus), np.random.default_rng(0)
    state = computers.deal(seats, bonus=bonus)
    first, copy = state.hand, tables.deal(1, seats, rng)
    copy.racks[0] = np.roll(first.racks, -first.turn, axis=0)
    copy.discards[0, 0] = first.discards[0]

    while state.winners is None:
        view = computers.on_turn(state)
        move = slow_starter(view)
        pile, state = state.hand.draw_pile, turn.apply(state, view.seat, move)
        if move.verb == Verb.TAKE:  # training takes and swaps in one step
            continue
        copy.pile[0, : len(pile)] = pile
        drawn = bool(view.held and view.held.drawn)
        card = view.held.card if drawn else view.public.discards[-1]
        seen = observation.observe(copy, ONLY, bonus)
        fast = selfplay.values(
            weights, seen, ways.sums_by_choice(np.exp(weights.gaps), seen), copy.drawn
        )
        assert fast[0] == pytest.approx(learned_player.values(weights, view, card, drawn), abs=1e-4)
        slot = view.rack.index(move.args[1]) if move.verb == Verb.SWAP else learned_player.KEEP
        tables.play(copy, ONLY, np.array([slot]), rng)
    assert copy.reshuffled[0]


def test_the_gradient_is_the_slope_of_the_error():
    rng = np.random.default_rng(0)
    weights = model.untrained(rng)
    seen, outputs, targets = selfplay.self_play(weights, 1, 2, False, rng, novice=True)

    def error(trial):
        sums = ways.walk(np.exp(trial.gaps), seen).to[:, -1]
        values = model.layers(trial, seen, sums)[-1][np.arange(len(outputs)), outputs]
        return ((values - targets) ** 2).mean() / 2

    for name, slope in model.gradient(weights, seen, outputs, targets)._asdict().items():
        length = np.linalg.norm(slope)
        up, down = (
            error(weights._replace(**{name: getattr(weights, name) + step * slope / length}))
            for step in (0.002, -0.002)
        )
        assert (up - down) / 0.004 == pytest.approx(length, rel=0.05), name
