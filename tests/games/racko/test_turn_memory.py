"""What is remembered of a hand is what the table saw, and stays small."""

from dataclasses import replace

from bot.games.racko import turn
from bot.games.racko.computer import card_counting
from bot.games.racko.types import DEALT, DRAWN, PASSED_OVER_KEPT, SeatHistory, Verb
from bot.games.types import Move
from tests.support.racko_positions import deal, on_turn, position

RACK = (9, 8, 7, 6, 5, 4, 3, 2, 1, 10)


def swapped(state, verb, out):
    state = turn.apply(state, 0, Move(verb))
    return turn.apply(state, 0, Move(Verb.SWAP, (state.hand.held.card, out)))


def test_a_taken_card_is_remembered_in_its_slot():
    view = on_turn(swapped(position(RACK, top=20), Verb.TAKE, out=8))
    assert view.public.memory.seats[0] == SeatHistory((DEALT, 20, *[DEALT] * 8), (8,), swaps=1)
    assert 20 not in card_counting.unseen(view, 8)


def test_a_drawn_card_that_is_kept_leaves_no_trace_of_its_number():
    state = position(RACK, top=20)
    other = replace(state, hand=replace(state.hand, draw_pile=state.hand.draw_pile[::-1]))
    view = on_turn(swapped(state, Verb.DRAW, out=8))
    assert view.public.memory.seats[0] == SeatHistory(
        (DEALT, DRAWN, *[DEALT] * 8), (20, 8), swaps=1
    )
    assert on_turn(swapped(other, Verb.DRAW, out=8)) == view


def test_after_a_reshuffle_the_pile_is_known_but_not_its_order():
    state = deal()
    for _turn in range(100):
        state = turn.timeout(state)
    memory = state.hand.memory
    assert card_counting.unseen(on_turn(state), state.hand.discards[-1]) == sorted(
        state.hand.draw_pile
    )
    assert list(memory.reshuffled) == sorted(memory.reshuffled)
    assert (memory.turns, memory.seats[0].idle) == (100, 50)
    assert len(memory.seats[0].passed_over) == PASSED_OVER_KEPT
