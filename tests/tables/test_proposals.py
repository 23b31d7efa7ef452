"""Proposals to stop, kick or call a haiku, which need more than half of the people present."""

import pytest

from bot.errors import RefusalError
from bot.games.rackare.types import HAIKU, Haiku
from bot.games.types import Presence
from bot.tables import absence, seating
from bot.tables.proposals import ABANDON, FINISH, KICK, agree, needed, oppose, propose, support
from bot.tables.table import Ending
from tests.support.sitting import ADA, BO, CY, DI, MODERATOR, PEOPLE, Sitting

both_games = pytest.mark.parametrize("name", ["racko", "rackare"])


def tally(game):
    """How many back the one open proposal, and how many it needs."""
    [proposal] = game.table.proposals
    return support(game.table, proposal), needed(game.table, proposal.kind)


@both_games
def test_abandoning_takes_more_than_half_and_leaves_no_result(name):
    game = Sitting(name, 4)
    game.act(ADA, propose, ABANDON)
    game.act(ADA, agree, ABANDON, 0)
    game.act(BO, agree, ABANDON, 0)
    game.reload()
    assert tally(game) == (2, 3)
    game.act(CY, agree, ABANDON, 0)
    assert (game.table.ending, game.table.result) == (Ending.ABANDONED, None)


def test_finishing_now_makes_the_leader_the_winner():
    game = Sitting("rackare", 3, computers=2)
    game.play_round(favourite=CY)
    game.act(ADA, propose, FINISH)
    game.act(BO, agree, FINISH, 0)
    assert game.table.ending is Ending.FINISHED
    assert game.winners == [CY]


def test_one_of_two_cannot_stop_against_the_other():
    game = Sitting("racko", 2)
    game.act(ADA, propose, ABANDON)
    game.act(BO, oppose, ABANDON, 0)
    assert (game.table.ending, game.table.proposals) == (None, ())


def test_those_who_are_away_are_not_counted():
    game = Sitting("rackare", 4)
    game.miss_two_rounds(DI)
    game.act(ADA, propose, ABANDON)
    assert tally(game) == (1, 2)


@pytest.mark.parametrize("side", [agree, oppose])
def test_a_spectator_has_no_say(side):
    game = Sitting("racko", 2)
    game.act(ADA, propose, ABANDON)
    with pytest.raises(RefusalError, match="not in this game"):
        game.act(CY, side, ABANDON, 0)


@both_games
def test_a_kicked_player_cannot_come_back(name):
    game = Sitting(name, 4)
    game.act(ADA, propose, KICK, DI.id)
    game.act(BO, agree, KICK, DI.id)
    assert game.presence(DI) is Presence.HERE
    game.act(CY, agree, KICK, DI.id)
    assert game.presence(DI) is Presence.GONE
    with pytest.raises(RefusalError, match="removed"):
        game.act(DI, seating.join)


def test_leaving_does_not_dodge_a_kick():
    game = Sitting("rackare", 4)
    game.act(ADA, propose, KICK, DI.id)
    game.act(DI, absence.leave)
    game.act(BO, agree, KICK, DI.id)
    with pytest.raises(RefusalError, match="removed"):
        game.act(DI, seating.join)
    with pytest.raises(RefusalError, match="Pick one"):
        game.act(ADA, propose, KICK, DI.id)


def test_haiku_takes_agreement():
    game = Sitting("rackare", 3)
    game.act(ADA, propose, HAIKU)
    assert game.round.haiku is None
    game.act(BO, agree, HAIKU, 0)
    assert game.round.haiku is Haiku.CALLED


def test_a_moderator_needs_no_agreement_and_no_seat():
    game = Sitting("rackare", 4)
    game.act(MODERATOR, propose, KICK, DI.id)
    assert game.presence(DI) is Presence.GONE
    game.act(MODERATOR, propose, HAIKU)
    assert game.round.haiku is Haiku.CALLED
    game.act(MODERATOR, propose, ABANDON)
    assert game.table.ending is Ending.ABANDONED


@both_games
def test_in_a_lobby_the_host_alone_needs_no_agreement(name):
    game = Sitting(name, 3, deal=False)
    game.act(BO, propose, ABANDON)
    assert tally(game) == (1, 2)
    game.act(ADA, propose, KICK, CY.id)
    assert list(game.table.people) == [ADA.id, BO.id]
    game.act(ADA, propose, ABANDON)
    assert game.table.ending is Ending.ABANDONED


def test_a_proposal_lists_each_player_once_and_nobody_who_left_the_lobby():
    game = Sitting("rackare", 5, deal=False)
    game.act(BO, propose, ABANDON)
    for passer_by in PEOPLE[5:]:
        game.act(passer_by, seating.join)
        game.act(passer_by, agree, ABANDON, 0)
        game.act(passer_by, absence.leave)
        game.act(CY, oppose, ABANDON, 0)
    [proposal] = game.table.proposals
    assert (proposal.backers, proposal.opponents) == ((BO.id,), (CY.id,))
