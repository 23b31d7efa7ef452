"""What a player would call a fair rating, for 2 to 20 players with any ties."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import ratings
from bot.scores.rating import Skill, rate

skills = st.builds(Skill, st.floats(0, 2000), st.integers(0, 500))


@st.composite
def games(draw):
    """Each player's place."""
    count = draw(st.integers(2, 20))
    return dict(enumerate(draw(st.lists(st.integers(0, count), min_size=count, max_size=count))))


@given(games(), skills)
def test_among_equals_the_shown_ratings_follow_the_places(places, skill):
    after = rate(dict.fromkeys(places, skill), places)
    for one, other in permutations(places, 2):
        if places[one] == places[other]:
            assert after[one] == after[other]
        elif places[one] < places[other]:
            assert round(after[one].rating) > round(after[other].rating)


@given(games(), st.data())
def test_an_outright_winner_never_loses_and_a_sole_last_never_gains(places, data):
    places |= {0: -1, 1: 99}
    before = {player: data.draw(skills) for player in places}
    after = rate(before, places)
    assert after[0].rating > before[0].rating
    assert after[1].rating < before[1].rating


@given(games(), skills, skills)
def test_a_game_of_any_size_moves_its_winner_and_its_last_as_a_duel_does(places, mine, theirs):
    before = dict.fromkeys(places, theirs) | {0: mine}
    for place in (-1, 99):
        duel = rate(before, {0: place, 1: 0})
        assert rate(before, places | {0: place})[0].rating == pytest.approx(duel[0].rating)


def test_four_newcomers_who_score_2_2_1_and_0():
    after = rate(dict.fromkeys(range(4), Skill()), dict(enumerate((0, 0, 2, 3))))
    assert [round(each.rating) for each in after.values()] == [1033, 1033, 983, 950]


def test_two_games_in_opposite_orders_leave_all_about_level():
    after = dict.fromkeys(range(3), Skill())
    for places in ((1, 0, 2), (1, 2, 0)):
        after = rate(after, dict(enumerate(places)))
    assert [round(each.rating) for each in after.values()] == [1000, 996, 1004]


def test_a_regular_players_rating_moves_less_but_still_moves():
    gains = [
        rate({0: Skill(games=played), 1: Skill()}, {0: 0, 1: 1})[0].rating - 1000
        for played in (0, 8, 32, 1000)
    ]
    assert gains == [50, 25, 10, 10]


@pytest.mark.parametrize("scoring", [ratings.by_luck, ratings.by_rounds])
@pytest.mark.parametrize("table", ratings.TABLES)
def test_a_league_ends_in_as_true_an_order_as_by_plackett_luce(table, scoring):
    ours, theirs = ratings.measure(ratings.TABLES[table], scoring, leagues=20)
    assert ours >= theirs > 0.75
