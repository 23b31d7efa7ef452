"""K6, K7, K10 and K11, alone and together."""

from collections import Counter

import pytest

from bot.decks.model import Deck, Symbol
from bot.games.rackare.types import HAIKU, Haiku, Mode, Phase, Reason, Verb
from bot.games.types import IllegalMoveError, Presence, StaleMoveError, TermsAnswer
from tests.support.rackare_rules import Party, deck


class Pros(Party):
    def __init__(self, people=4, computers=0, cards=None, **options):
        super().__init__(people, computers, cards, answer=TermsAnswer.YES, pro=True, **options)

    def call_haiku(self):
        self._set(self.game.enact(self.state, HAIKU))

    def exchange(self, seat, swap_reason, cards):
        self.move(seat, swap_reason)
        for card in cards:
            self.move(seat, Verb.MARK, card)
        self.move(seat, Verb.EXCHANGE, *cards)


def party_in(phase):
    """Seat 0 is King, and everyone has a point."""
    mode = Mode.DEMOCRACY if phase is Phase.VOTE else Mode.KING
    party = Pros(cards=deck(symbol=Symbol.SWAP), mode=mode)
    for seat in range(4):
        party.state = party.state.with_player(seat, points=1)
    steps = [party.timeout, party.lay, lambda: party.move(0, Verb.READ_ALL)]
    if phase is Phase.RESULT:
        party.timeout()
        party.read()
        party.skips_results = False
        party.move(0, Verb.CHOOSE, party.letter(2))
    while party.round.phase is not phase:
        steps.pop(0)()
    return party


@pytest.mark.parametrize("phase", [phase for phase in Phase if phase is not Phase.OVER])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("swap_reason", "left"), [(Verb.TRADE, 0), (Verb.CONFESS, 1)])
def test_k6_k7_work_in_every_phase_and_for_the_king(phase, seat, swap_reason, left):
    party = party_in(phase)
    before, status = party.hand(seat), party.game.status(party.state)
    party.exchange(seat, swap_reason, before[1:])
    assert set(party.hand(seat)) & set(before) == {before[0]}
    assert len(set(party.hand(seat))) == 7
    assert party.points[seat] == left
    assert party.game.status(party.state) == status


@pytest.mark.parametrize("swap_reason", [Verb.TRADE, Verb.CONFESS])
def test_a_laid_card_cannot_be_swapped_even_if_it_was_marked_first(swap_reason):
    party = party_in(Phase.PLAY)
    card = party.hand(1)[0]
    party.move(1, swap_reason)
    party.move(1, Verb.MARK, card)
    party.lay(1)
    with pytest.raises(StaleMoveError):
        party.move(1, Verb.EXCHANGE, card)
    with pytest.raises(IllegalMoveError, match=Reason.CARD_IS_LAID):
        party.move(1, Verb.MARK, card)


def test_a_card_that_is_only_picked_can_be_confessed_and_is_then_not_played():
    party = Pros()
    card = party.hand(1)[0]
    party.move(1, Verb.PICK, card)
    party.exchange(1, Verb.CONFESS, [card])
    with pytest.raises(StaleMoveError):
        party.move(1, Verb.PLAY, card)


def test_whole_hands_can_be_confessed_from_the_smallest_deck():
    party = Pros(3, cards=deck(prompts=10, answers=30))
    for _ in range(6):
        for seat in range(3):
            party.exchange(seat, Verb.CONFESS, party.hand(seat))
            assert len({card for each in range(3) for card in party.hand(each)}) == 21
        party.crown((party.round.king + 1) % 3)


@pytest.mark.parametrize("phase", [Phase.SWAP, Phase.PLAY])
def test_a_haiku_called_before_the_reading_starts_at_once_with_no_symbol(phase):
    party = party_in(phase)
    hands = [party.hand(seat) for seat in range(4)]
    if phase is Phase.PLAY:
        party.lay(1)
    party.call_haiku()
    assert (party.round.haiku, party.round.symbol) == (Haiku.CALLED, None)
    assert party.awaited == (0, 1, 2, 3)
    assert [party.hand(seat) for seat in range(4)] == hands


def test_a_called_haiku_gives_no_points_and_no_finale_follows_it():
    party = Pros(cards=deck(symbol=Symbol.DOUBLE), haiku=True)
    party.call_haiku()
    party.lay()
    party.vote({0: 2})
    party.timeout()
    assert (party.round.phase, party.state.winners, party.points) == (Phase.OVER, (2,), [0] * 4)


def test_a_called_haiku_with_too_few_poems_goes_back_to_the_game():
    party = Pros()
    party.call_haiku()
    party.lay(1)
    party.timeout()
    assert (party.round.haiku, party.round.phase, party.state.winners) == (None, Phase.PLAY, None)


@pytest.mark.parametrize("is_kicked", [False, True])
def test_a_leavers_poem_can_win_the_game_unless_they_were_kicked(is_kicked):
    party = Pros()
    party.call_haiku()
    party.lay()
    party.vote({0: 3, 1: 3, 2: 1})
    party.reseat(3, Presence.GONE)
    if is_kicked:
        party.state = party.game.disqualify(party.state, 3)
    party.timeout()
    assert party.state.winners == (1 if is_kicked else 3,)


@pytest.mark.parametrize(("finale", "haiku"), [(False, None), (True, Haiku.FINALE)])
def test_a_round_that_wins_the_game_beats_a_haiku_called_during_it(finale, haiku):
    party = Pros(cards=deck(symbol=Symbol.DOUBLE), points_target=2, haiku=finale)
    party.read()
    party.call_haiku()
    party.move(0, Verb.CHOOSE, party.letter(2))
    assert (party.state.winners, party.round.haiku) == ((2,), haiku)


def test_a_double_is_worth_two_to_a_computer_that_wins_the_vote():
    party = Pros(2, 1, cards=deck(symbol=Symbol.DOUBLE), mode=Mode.DEMOCRACY)
    party.read()
    party.vote({0: 2, 1: 2})
    party.timeout()
    assert party.points == [0, 0, 2]


def test_a_swap_is_one_card_each_and_nobody_plays_before_it_is_over():
    party = party_in(Phase.SWAP)
    party.move(1, Verb.SWAP, party.hand(1)[0])
    for verb in (Verb.SWAP, Verb.PICK):
        with pytest.raises(StaleMoveError):
            party.move(1, verb, party.hand(1)[0])
    kept = party.hand(3)
    party.reseat(3, Presence.GONE)
    for seat in (0, 2):
        party.move(seat, Verb.SWAP, party.hand(seat)[0])
    assert (party.round.phase, party.hand(3)) == (Phase.PLAY, kept)


def symbols(party, rounds):
    seen = Counter()
    while party.round.number <= rounds:
        seen[party.round.symbol] += 1
        number = party.round.number
        while party.round.number == number:
            party.timeout()
    return seen


def test_a_deck_without_symbols_gets_each_on_about_one_prompt_in_twenty():
    seen = symbols(Pros(cards=deck(prompts=2000)), 2000)
    assert [seen[symbol] for symbol in Symbol] == pytest.approx([100] * 3, rel=0.3)


def test_a_deck_with_symbols_gets_none_by_lot_and_amateurs_get_none_at_all():
    plain, doubles = deck(99), deck(1, symbol=Symbol.DOUBLE)
    cards = Deck(plain.prompts + doubles.prompts, plain.answers)
    assert symbols(Pros(cards=cards), 100) == {Symbol.DOUBLE: 1, None: 99}
    assert symbols(Party(cards=deck(100), pro=True), 100) == {None: 100}
