"""Every level, at every table: it ends the hand, cannot cheat, and can advise a person."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import resources
from itertools import islice

import pytest

from bot.games.racko import turn
from bot.games.racko.computer import PLAIN_FROM_TURN, choose
from bot.games.racko.types import SEATS, SLOTS, Verb
from bot.games.types import Level, Move
from tests.support.racko_positions import deal, on_turn, played_by, position
from tests.support.random_play import racko_step

levels = pytest.mark.parametrize("level", Level)
sizes = pytest.mark.parametrize("seats", SEATS)
variants = pytest.mark.parametrize("bonus", [False, True])


def with_hidden_cards_shuffled(state, lot):
    hand = state.hand
    others = [seat for seat in range(len(hand.racks)) if seat != hand.turn]
    hidden = [*hand.draw_pile, *(card for seat in others for card in hand.racks[seat])]
    cards = iter(lot.sample(hidden, len(hidden)))
    racks = tuple(
        tuple(islice(cards, SLOTS)) if seat in others else rack
        for seat, rack in enumerate(hand.racks)
    )
    return replace(state, seed="another", hand=replace(hand, racks=racks, draw_pile=tuple(cards)))


@levels
@sizes
@variants
def test_a_table_of_computers_ends_its_hand_and_never_takes_a_card_back(level, seats, bonus):
    for seed in "abc":
        for state in played_by(level, deal(seats, seed, bonus)):
            assert choose(on_turn(state), level) != Move(Verb.CANCEL)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
@sizes
def test_in_a_very_long_hand_everybody_plays_plainly_and_it_ends(level, seats):
    state = deal(seats)
    memory = replace(state.hand.memory, turns=PLAIN_FROM_TURN * seats)
    for late in played_by(level, replace(state, hand=replace(state.hand, memory=memory))):
        assert choose(on_turn(late), level) == choose(on_turn(late), Level.EASY)


@levels
@sizes
@variants
def test_hidden_cards_cannot_change_a_move(level, seats, bonus):
    lot = random.Random(1)
    for state in played_by(level, deal(seats, bonus=bonus)):
        other = with_hidden_cards_shuffled(state, lot)
        assert other.hand != state.hand
        assert choose(on_turn(other), level) == choose(on_turn(state), level)


@levels
@sizes
@variants
def test_advice_is_legal_wherever_a_careless_person_ends_up(level, seats, bonus):
    lot, state = random.Random(2), deal(seats, bonus=bonus)
    for _move in range(200):
        if state.winners is None:
            assert turn.apply(state, state.hand.turn, choose(on_turn(state), level)) != state
            state = racko_step(state, lot)


@levels
def test_a_useless_discard_is_put_back_and_not_taken_again(level):
    state = turn.apply(position((2, 6, 10, 14, 18, 22, 26, 30, 1, 38), top=3), 0, Move(Verb.TAKE))
    assert choose(on_turn(state), level) == Move(Verb.CANCEL)
    assert choose(on_turn(turn.apply(state, 0, Move(Verb.CANCEL))), level) == Move(Verb.DRAW)


@levels
def test_the_winning_card_is_taken_and_played(level):
    state = position((2, 6, 10, 14, 18, 22, 26, 30, 1, 38), top=34)
    moves = [choose(on_turn(each), level) for each in played_by(level, state)]
    assert moves == [Move(Verb.TAKE), Move(Verb.SWAP, (34, 1))]


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_under_bonus_it_goes_out_with_the_longer_run(level):
    state = position((2, 6, 10, 14, 15, 16, 30, 22, 34, 38), top=17, bonus=True)
    moves = [choose(on_turn(each), level) for each in played_by(level, state)]
    assert moves == [Move(Verb.TAKE), Move(Verb.SWAP, (17, 30))]


@levels
def test_threads_get_the_same_moves(level):
    seen = [on_turn(state) for state in played_by(level, deal(4))]
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(choose, seen, [level] * len(seen)))
    assert moves == [choose(view, level) for view in seen]


def test_the_weights_fit_in_two_megabytes():
    sizes = [len(file.read_bytes()) for file in (resources.files("data") / "racko").iterdir()]
    assert 0 < sum(sizes) <= 2_000_000


def test_numpy_is_not_loaded_at_start_up():
    code = "import sys, bot.games.racko.game; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
