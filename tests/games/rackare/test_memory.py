"""Dealing by a server's memory, and what the computers make of it."""

from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import freshness, tastes
from bot.decks.memory import MOST_ANSWERS, NEW, Remembered, fingerprint, recall
from bot.games.rackare.pile import draw
from bot.games.rackare.types import Options, Verb
from bot.games.types import Move
from tests.support.rackare_rules import Party, deck


def memory(cards, heard, credit=lambda card: 0):
    """The memory of a server that has heard each of these answers at that place."""
    known = {
        fingerprint(cards.answers[card]): Remembered(at, 2, credit(card))
        for card, at in heard.items()
    }
    return recall(cards, known)


@given(st.integers(30, 150), st.data())
def test_a_lap_has_each_card_once_and_the_fresher_first(size, data):
    cards = deck(answers=size)
    order = data.draw(st.permutations(range(size)))
    heard = {card: at + 1 for at, card in enumerate(order[: data.draw(st.integers(1, size))])}
    state = Party(3, cards=cards, memory=memory(cards, heard)).state
    dealt = [card for player in state.players for card in player.hand]
    rest, _pile = draw(state.answers, size - 21, dealt)
    assert sorted([*dealt, *rest]) == list(range(size))
    ages = [heard.get(card, 0) for card in rest]
    assert max(heard.get(card, 0) for card in dealt) <= min(ages)
    assert all(age <= min(ages[at + 21 :], default=age) for at, age in enumerate(ages))
    assert [age > 0 for age in ages] == sorted(age > 0 for age in ages)


def test_who_holds_a_new_card_or_the_oldest_cannot_be_told():
    cards = deck(answers=60)
    known = memory(cards, {0: NEW} | {card: card for card in range(1, 60)})
    for card in (0, 1, 20):
        games = (Party(3, cards=cards, seed=str(seed), memory=known) for seed in range(300))
        holders = Counter(seat for g in games for seat in range(3) if card in g.hand(seat))
        assert holders.total() == 300
        assert min(holders[seat] for seat in range(3)) > 70
    tops = {
        Party(3, cards=cards, seed=str(n), memory=known).state.answers.top[21] for n in range(99)
    }
    assert len(tops) > 15


def test_a_large_deck_is_dealt_whole_from_a_small_state():
    cards = deck(answers=3000)
    heard = {card: card + 1 for card in range(1500)} | {2999: NEW}
    state = Party(3, cards=cards, memory=memory(cards, heard)).state
    assert len(state.answers.top) == MOST_ANSWERS
    assert min(state.answers.top) >= 1500
    assert 2999 in state.answers.top[:21]
    rest, _pile = draw(state.answers, 3000 - 21)
    assert len({*rest, *state.answers.top[:21]}) == 3000


def test_a_result_credits_the_win_and_the_laughs_and_no_written_card():
    party = Party(5)
    cards = {seat: f"answer {party.hand(seat)[0]}" for seat in (1, 2, 3)}
    party.state = party.game.apply(party.state, 4, Move(Verb.WRITE, text="mine"))
    party.move(4, Verb.PLAY, *party.state.players[4].pick_ids)
    party.read()
    before = party.game.cheer(party.state, 1, 0, Move(Verb.LAUGH, (party.letter(2),)))
    after = party.game.apply(before, 0, Move(Verb.CHOOSE, (party.letter(1),)))
    heard = party.game.decks.heard(before, after)
    assert {text: credit for text, credit in heard if credit is not None} == {
        cards[1]: 0.625,
        cards[2]: 0.125,
        cards[3]: -0.375,
    }


def test_a_computer_favours_its_best_card_and_does_not_always_play_it():
    cards = deck(answers=30)
    known = memory(cards, {card: card + 1 for card in range(30)}, lambda card: card / 30)
    best = 0
    for seed in range(200):
        computer = Party(2, 1, cards, str(seed), memory=known).state.players[2]
        best += computer.pick_ids == (max(computer.hand),)
    assert 70 < best < 160  # By lot it would be 29.


def test_a_computer_gets_rid_of_a_hand_of_losers_now_and_then():
    cards = deck(answers=60)
    known = memory(cards, {card: card + 1 for card in range(60)}, lambda card: -1)
    games = [Party(2, 3, cards, str(seed), memory=known) for seed in range(40)]
    assert {len(game.round.confessions) for game in games} == {0, 1}
    assert all(game.awaited == (1,) for game in games)


@pytest.mark.slow
def test_a_computer_that_has_watched_wins_more_than_its_share():
    shares = [tastes.times_fair_share(Options("en"), 300, 150, seed) for seed in range(3)]
    assert sum(shares) / 3 > 1.3


def test_the_order_of_the_memory_does_not_tell_who_was_dealt_which_card():
    party = Party(5)
    _prompt, *dealt = party.game.decks.heard(None, party.state)
    held = sorted(card for seat in range(5) for card in party.hand(seat))
    assert [each.text for each in dealt] == [f"answer {card}" for card in held]


@pytest.mark.parametrize("points", [3, 10])
def test_cards_that_nobody_plays_do_not_crowd_later_hands(points):
    rejects = [freshness.measure(points, games=12, seed=seed) for seed in range(2)]
    assert all(each.repeats_while_fresh == 0 for each in rejects)
    assert 2.5 < fmean(count for each in rejects for count in each.in_first_hands[4:]) < 4.5
