"""R1 to R9, and their house rules."""

from dataclasses import replace

import pytest

from bot.games.racko import match, turn, views
from bot.games.racko.scoring import longest_run, score
from bot.games.racko.types import Options, Reason, Turn, Verb
from bot.games.types import IllegalMoveError, Move, Presence, StaleMoveError
from bot.randomness import seeded_random

HERE, GONE = Presence.HERE, Presence.GONE
ONE_SHORT = (40, 2, 3, 10, 11, 12, 13, 20, 30, 39)
"""A 1 in place of the 40 wins, with a run of four."""
FOUR_IN_ORDER = (4, 9, 14, 21, 15, 25, 26, 27, 33, 38)


def new(seats=2, seed="s", **options):
    return match.start(Options(**options), [HERE] * seats, seed)


def play(state, verb, *args):
    return turn.apply(state, state.hand.turn, Move(verb, args))


def about_to_win(totals=(0, 0), racks=(ONE_SHORT, FOUR_IN_ORDER), **options):
    state = new(len(racks), **options)
    players = tuple(
        replace(player, total_points=total)
        for player, total in zip(state.players, totals, strict=True)
    )
    hand = replace(state.hand, racks=racks, discards=(1,), turn=0)
    return replace(state, players=players, hand=hand)


def win(state):
    return play(play(state, Verb.TAKE), Verb.SWAP, 1, 40)


@pytest.mark.parametrize(("seats", "highest"), [(2, 40), (3, 50), (4, 60)])
def test_r1_r2_the_deck_grows_with_the_table_and_racks_hold_ten(seats, highest):
    hand = new(seats).hand
    cards = [*sum(hand.racks, ()), *hand.draw_pile, *hand.discards]
    assert sorted(cards) == list(range(1, highest + 1))
    assert [len(rack) for rack in hand.racks] == [10] * seats


def test_r3_cards_are_dealt_one_at_a_time_from_the_top_slot_down():
    shuffled = list(range(1, 51))
    seeded_random("s", "deal", 1).shuffle(shuffled)
    hand = new(3).hand
    assert [rack[9] for rack in hand.racks] == shuffled[0:3]
    assert [rack[8] for rack in hand.racks] == shuffled[3:6]
    assert [rack[0] for rack in hand.racks] == shuffled[27:30]
    assert hand.discards == (shuffled[30],)


def test_r4_a_drawn_card_replaces_one_card_and_play_passes_left():
    before = new(3)
    seat, card = before.hand.turn, before.hand.draw_pile[-1]
    rack = before.hand.racks[seat]
    hand = play(play(before, Verb.DRAW), Verb.SWAP, card, rack[4]).hand
    assert hand.racks[seat] == (*rack[:4], card, *rack[5:])
    assert hand.discards == (*before.hand.discards, rack[4])
    assert hand.turn == (seat + 1) % 3


def test_r4_a_drawn_card_may_be_discarded():
    before = new()
    card = before.hand.draw_pile[-1]
    hand = play(play(before, Verb.DRAW), Verb.DISCARD, card).hand
    assert (hand.racks, hand.discards[-1]) == (before.hand.racks, card)


def test_r4_a_taken_card_must_be_swapped_in():
    state = play(new(), Verb.TAKE)
    with pytest.raises(IllegalMoveError, match=Reason.MUST_SWAP):
        play(state, Verb.DISCARD, state.hand.held.card)


def test_r4_nobody_moves_out_of_turn():
    state = new()
    with pytest.raises(IllegalMoveError, match=Reason.NOT_YOUR_TURN):
        turn.apply(state, 1 - state.hand.turn, Move(Verb.DRAW))


def test_r5_the_hand_ends_the_moment_a_rack_ascends():
    state = win(about_to_win())
    [result] = state.history
    assert (result.winner, result.points, state.hand.number) == (0, (75, 20), 2)


@pytest.mark.parametrize(
    ("rack", "plain", "bonus", "run"),
    [
        ((39, 1, 4, 8, 13, 17, 21, 26, 30, 35), 5, 5, 1),
        (FOUR_IN_ORDER, 20, 20, 3),
        ((1, 4, 8, 13, 17, 21, 26, 30, 39, 35), 45, 45, 1),
        ((1, 4, 5, 13, 17, 21, 26, 30, 35, 39), 75, 75, 2),
        ((1, 4, 5, 6, 17, 21, 26, 30, 35, 39), 75, 125, 3),
        ((2, 3, 4, 9, 10, 11, 12, 21, 31, 39), 75, 175, 4),
        ((3, 4, 5, 6, 7, 14, 20, 27, 32, 38), 75, 275, 5),
        ((3, 4, 5, 6, 7, 8, 20, 27, 32, 38), 75, 475, 6),
        (tuple(range(21, 31)), 75, 475, 10),
        ((1, 2, 3, 4, 5, 6, 7, 8, 20, 10), 45, 45, 8),
    ],
)
def test_r6_r7_scores_and_only_a_winners_longest_run_earns_a_bonus(rack, plain, bonus, run):
    assert (score(rack, bonus=False), score(rack, bonus=True)) == (plain, bonus)
    assert longest_run(rack) == run


def test_r8_the_match_goes_on_below_the_target():
    assert win(about_to_win(totals=(424, 479))).winners is None


def test_r8_the_highest_total_wins_whoever_won_the_last_hand():
    assert win(about_to_win(totals=(425, 490))).winners == (1,)


def test_equal_top_totals_share_the_win():
    assert win(about_to_win(totals=(425, 480))).winners == (0, 1)


def test_r9_the_bonus_is_in_the_total_and_nowhere_else():
    outcome = match.outcome(win(about_to_win(bonus_racko=True, points_target=100)))
    assert outcome.params == {
        "points_target": 100,
        "bonus_racko": True,
        "hands_played": 1,
        "level": "normal",
        "hints": False,
    }
    assert [(s.won, s.total_points, s.stats) for s in outcome.standings] == [
        (True, 175, {"hands_won": 1, "best_consecutive_run": 4}),
        (False, 20, {"hands_won": 0, "best_consecutive_run": 3}),
    ]


def test_hands_played_ends_the_match_unless_the_target_comes_first():
    assert match.outcome(win(about_to_win(hands_played=1))).params["hands_played"] == 1
    assert win(about_to_win(hands_played=2)).winners is None
    early = match.outcome(win(about_to_win(hands_played=9, points_target=75)))
    assert early.params["hands_played"] == 1


def test_a_rack_dealt_in_order_is_called_at_once(monkeypatch):
    class Stacked:
        def shuffle(self, cards):
            cards.reverse()

        def randrange(self, seats):
            return 1

    monkeypatch.setattr(match, "seeded_random", lambda *purpose: Stacked())
    state = new(hands_played=1)
    assert (state.history[0].winner, state.history[0].points) == (1, (75, 75))
    assert state.winners == (0, 1)


def test_the_first_player_is_drawn_by_lot_and_moves_left_each_hand():
    assert {new(4, seed=str(seed)).hand.turn for seed in range(40)} == {0, 1, 2, 3}
    racks = (ONE_SHORT, FOUR_IN_ORDER, FOUR_IN_ORDER)
    assert win(about_to_win((0, 0, 0), racks)).hand.turn == (new(3).hand.turn + 1) % 3


def test_an_empty_pile_is_refilled_from_all_discards_but_the_top():
    state = new()
    for _turn in range(18):
        state = turn.timeout(state)
    last, beneath = state.hand.draw_pile, state.hand.discards
    hand = turn.timeout(state).hand
    assert hand.discards == last
    assert sorted(hand.draw_pile) == sorted(beneath)
    assert hand.draw_pile not in {beneath, beneath[::-1]}


@pytest.mark.parametrize("verb", [Verb.DRAW, Verb.TAKE, Verb.CANCEL])
def test_a_drawn_card_allows_no_second_look(verb):
    with pytest.raises(StaleMoveError):
        play(play(new(), Verb.DRAW), verb)


def test_a_timeout_discards_the_card_already_drawn():
    drawn = play(new(), Verb.DRAW)
    hand = turn.timeout(drawn).hand
    assert (hand.discards[-1], hand.draw_pile) == (drawn.hand.held.card, drawn.hand.draw_pile)


def test_taking_the_discard_can_be_cancelled():
    assert play(play(new(), Verb.TAKE), Verb.CANCEL) == new()


def test_the_table_sees_the_pile_the_slot_and_the_discard_but_not_a_drawn_card():
    state = new()
    seat, out = state.hand.turn, state.hand.racks[state.hand.turn][2]
    state = play(play(state, Verb.DRAW), Verb.SWAP, state.hand.draw_pile[-1], out)
    other = state.hand.racks[1 - seat][7]
    state = play(play(state, Verb.TAKE), Verb.SWAP, out, other)
    assert views.public(state).log == (Turn(seat, None, 2, out), Turn(1 - seat, out, 7, other))


def test_a_leavers_seat_wins_hands_but_neither_ends_nor_wins_the_match():
    racks = (ONE_SHORT, FOUR_IN_ORDER, FOUR_IN_ORDER)
    going_on = win(match.reseat(about_to_win((490, 10, 0), racks), [GONE, HERE, HERE]))
    assert (going_on.players[0].hands_won, going_on.winners) == (1, None)
    over = win(match.reseat(about_to_win((490, 480, 0), racks), [GONE, HERE, HERE]))
    assert over.winners == (1,)
