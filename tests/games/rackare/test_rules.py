"""K1 to K5 and K8, and their house rules."""

from collections import Counter

import pytest

from bot.games.rackare.types import Options, Phase, Reason, Verb
from bot.games.types import IllegalMoveError, Presence, Seat, StaleMoveError
from tests.support.rackare_rules import Party, deck


def test_k1_everyone_holds_seven_cards_of_their_own():
    party = Party(5)
    assert [len(party.hand(seat)) for seat in range(5)] == [7] * 5
    assert len({card for seat in range(5) for card in party.hand(seat)}) == 35


def test_k2_the_oldest_is_king_first_unless_one_is_named():
    game, seats = Party().game, [Seat(user_id, "P") for user_id in (20, 10, 30)]
    for named, seat in [(None, 1), (30, 2), (999, 1)]:
        assert game.start(Options("deck", king=named), seats, "s").round.king == seat


def test_k2_the_crown_passes_left_and_over_computers():
    party, kings = Party(3, computers=2), []
    for _round in range(7):
        kings.append(party.round.king)
        party.crown(3)
    assert kings == [0, 1, 2, 0, 1, 2, 0]


@pytest.mark.parametrize("pick", [1, 2, 3])
def test_k3_a_play_is_as_many_cards_as_the_prompt_needs(pick):
    party = Party(cards=deck(pick=pick))
    cards = party.hand(1)[:pick][::-1]
    for count, card in enumerate(cards):
        with pytest.raises(StaleMoveError):
            party.move(1, Verb.PLAY, *cards[:count])
        party.move(1, Verb.PICK, card)
    party.move(1, Verb.PLAY, *cards)
    assert (party.state.players[1].pick_ids, party.awaited) == (cards, (2, 3))


def test_k3_the_king_plays_no_cards():
    party = Party()
    with pytest.raises(IllegalMoveError, match=Reason.KING_DOES_NOT_PLAY):
        party.move(0, Verb.PICK, party.hand(0)[0])


def test_nobody_plays_a_card_from_another_hand():
    party = Party()
    with pytest.raises(StaleMoveError):
        party.move(1, Verb.PICK, party.hand(2)[0])


def test_k4_sentences_are_read_one_at_a_time_and_only_by_the_king():
    party = Party()
    party.lay()
    with pytest.raises(IllegalMoveError, match=Reason.KING_ONLY):
        party.move(1, Verb.READ, 1)
    for count in (1, 2, 3):
        with pytest.raises(StaleMoveError):
            party.move(0, Verb.CHOOSE, 0)
        party.move(0, Verb.READ, count)
        assert len(party.game.public(party.state).sentences) == count
    assert party.round.phase is Phase.JUDGE


def test_k4_every_order_of_reading_is_as_likely():
    orders = Counter()
    for seed in range(600):
        party = Party(seed=str(seed))
        party.lay(1, 2, 3)
        orders[party.round.authors] += 1
    assert len(orders) == 6
    assert sum((count - 100) ** 2 / 100 for count in orders.values()) < 20.5  # p = 0.001


def test_k5_the_author_gets_a_point_and_all_draw_back_to_seven():
    party = Party(cards=deck(pick=2))
    before = [party.hand(seat) for seat in range(4)]
    party.crown(2)
    assert party.points == [0, 0, 1, 0]
    assert party.hand(0) == before[0]
    for seat in (1, 2, 3):
        assert party.hand(seat)[2:] == before[seat][2:]
        assert len(set(party.hand(seat)) - set(before[seat])) == 2


@pytest.mark.parametrize(("options", "target"), [({}, 10), ({"points_target": 3}, 3)])
def test_k8_the_first_to_the_target_wins(options, target):
    party = Party(3, computers=1, **options)
    for _round in range(target):
        assert party.state.winners is None
        party.crown(3)
    assert party.state.winners == (3,)
    assert party.game.status(party.state).wait is None


def test_a_play_can_be_changed_until_the_reading_starts():
    party = Party()
    party.lay(1)
    party.move(1, Verb.UNDO)
    assert party.awaited == (1, 2, 3)
    party.lay()
    with pytest.raises(StaleMoveError):
        party.move(1, Verb.UNDO)


def test_a_leavers_play_is_withdrawn_before_the_reading():
    party = Party(5)
    party.lay(1)
    party.reseat(1, Presence.GONE)
    party.lay()
    assert sorted(party.round.authors) == [2, 3, 4]


def test_a_leavers_frozen_sentence_can_win_the_round_and_the_game():
    party = Party(points_target=1)
    party.read()
    party.reseat(1, Presence.GONE)
    party.move(0, Verb.CHOOSE, party.letter(1))
    assert (party.points, party.state.winners) == ([0, 1, 0, 0], (1,))


def test_five_players_sixty_answers_and_twelve_prompts_play_on_for_forty_rounds():
    party = Party(5, cards=deck(prompts=12, answers=60, pick=3), points_target=50)
    prompts = []
    for _round in range(40):
        prompts.append(party.round.prompt)
        party.crown(party.awaited[0])
        assert len({card for seat in range(5) for card in party.hand(seat)}) == 35
    assert sum(party.points) == 40
    assert sorted(prompts[:12]) == sorted(prompts[12:24]) == list(range(12))


def test_every_answer_keeps_coming_back_as_the_pile_is_reshuffled():
    party, dealt = Party(3, cards=deck(answers=30)), Counter()
    for _time in range(30):
        for seat in range(3):
            party.state = party.state.exchange(seat, party.hand(seat))
            dealt.update(party.hand(seat))
    assert min(dealt[card] for card in range(30)) > 10


def test_a_game_that_its_deck_cannot_supply_is_refused_at_the_start_or_the_join():
    with pytest.raises(IllegalMoveError, match=Reason.TOO_FEW_PROMPTS):
        Party(cards=deck(prompts=9))
    with pytest.raises(IllegalMoveError, match=Reason.TOO_FEW_ANSWERS):
        Party(cards=deck(answers=39))
    party = Party(cards=deck(prompts=10, answers=49))
    with pytest.raises(IllegalMoveError, match=Reason.TOO_FEW_ANSWERS):
        party.reseat(4, Presence.HERE)


def test_over_sixty_rounds_a_letter_says_nothing_of_its_author():
    party, places = Party(points_target=50), Counter()
    for _round in range(60):
        party.read()
        places.update(enumerate(map(party.letter, sorted(party.round.authors))))
        party.move(party.round.king, Verb.CHOOSE, 0)
    assert len(places) == 9
    assert sum((count - 20) ** 2 / 20 for count in places.values()) * 2 / 3 < 18.5  # p = 0.001
