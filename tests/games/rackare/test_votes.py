"""K9, and the house rules of voting."""

import pytest

from bot.games.rackare.types import Mode, Phase, Verb
from bot.games.types import Ballot, Presence
from tests.support.rackare_rules import Party


@pytest.fixture
def party():
    party = Party(mode=Mode.DEMOCRACY)
    party.read()
    return party


def test_k9_everyone_votes_the_king_too_and_the_most_votes_win(party):
    assert party.awaited == (0, 1, 2, 3)
    party.vote({0: 3, 1: 3, 2: 1, 3: 2})
    party.timeout()
    assert party.points == [0, 0, 0, 1]


def test_a_computer_never_votes():
    party = Party(2, computers=2, mode=Mode.DEMOCRACY)
    party.read()
    assert party.awaited == (0, 1)


def test_the_vote_is_the_newest_reaction_still_standing(party):
    for author in (1, 2, 3):
        party.vote({0: author})
    party.move(0, Ballot.UNREACT, party.letter(3))
    party.timeout()
    assert party.points == [0, 0, 1, 0]


def test_a_super_reaction_keeps_the_vote_when_the_plain_one_goes(party):
    party.vote({0: 2})
    party.vote({0: 2})
    party.move(0, Ballot.UNREACT, party.letter(2))
    assert 0 not in party.awaited


def test_of_reactions_that_came_unseen_the_first_letter_counts(party):
    party.move(0, Ballot.REACT, 0)
    party.move(0, Ballot.RECOUNT, 0, 2, 1)
    assert party.game.private(party.state, 0).vote == 1


def test_a_vote_for_oneself_passes_like_any_other_and_is_dropped_at_the_count(party):
    party.vote({0: 3, 1: 1, 2: 3, 3: 1})
    assert party.awaited == ()
    party.timeout()
    assert party.points == [0, 0, 0, 1]


def test_when_every_writer_votes_for_their_own_and_the_king_for_none_the_king_picks(party):
    party.vote({1: 1, 2: 2, 3: 3})
    party.timeout()
    assert (party.round.phase, party.round.candidates) == (Phase.JUDGE, (0, 1, 2))
    party.move(0, Verb.CHOOSE, party.letter(2))
    assert party.points == [0, 0, 1, 0]


@pytest.mark.parametrize("absent", ["left", "out of time"])
def test_without_a_king_a_tie_goes_by_lot_among_the_leaders(absent):
    winners = set()
    for seed in range(20):
        party = Party(mode=Mode.DEMOCRACY, seed=str(seed))
        party.read()
        party.vote({1: 2, 2: 1})
        if absent == "left":
            party.reseat(0, Presence.GONE)
        else:
            party.timeout()
        party.timeout()
        assert party.state.history[-1].by_lot
        winners.add(party.points.index(1))
    assert winners == {1, 2}
