from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.rackare.pile import Pile, draw


@given(st.integers(1, 300), st.text(max_size=5))
def test_a_lap_deals_every_card_once(size, seed):
    cards, _pile = draw(Pile(seed, size), size)
    assert sorted(cards) == list(range(size))


def test_used_cards_come_back_only_when_the_pile_runs_out_and_never_those_in_use():
    first_lap, pile = draw(Pile("s", 30), 30)
    second_lap, pile = draw(pile, 20, in_use=first_lap[:10])
    assert sorted(second_lap) == sorted(first_lap[10:])
    assert second_lap != first_lap[10:]


def test_every_card_is_as_likely_on_top():
    tops = Counter(draw(Pile(str(seed), 12), 1)[0][0] for seed in range(6000))
    assert len(tops) == 12
    assert sum((count - 500) ** 2 / 500 for count in tops.values()) < 31.3  # chi-square, p = 0.001


def test_a_draw_that_cannot_be_met_fails_rather_than_spins():
    with pytest.raises(ValueError, match="too small"):
        draw(Pile("s", 3), 2, in_use=(0, 1))
