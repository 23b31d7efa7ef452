"""People who leave, join late and come back."""

from dataclasses import replace

import pytest

from bot.errors import RefusalError
from bot.games.rackare.types import Mode, Phase, Verb
from bot.tables import pausing
from bot.tables.absence import leave
from bot.tables.dealing import deal
from bot.tables.seating import add_computer, join
from bot.tables.table import Ending, PauseReason
from tests.support.people import MINUTE
from tests.support.sitting import ADA, BO, CY, DI, ED, Sitting


def test_the_king_leaves_in_mid_reading_and_the_vote_gives_the_point():
    game = Sitting("rackare", 4)
    game.lay()
    game.read_next()
    game.act(ADA, leave)
    assert game.round.read == 3
    for voter, author in ((BO, DI), (CY, DI), (DI, BO)):
        game.vote(voter, author)
    game.wait(5)
    assert game.points == [0, 0, 0, 1]
    game.run_out()
    assert game.king is BO


def test_the_king_leaves_before_the_reading_and_the_others_vote():
    game = Sitting("rackare", 4)
    game.act(ADA, leave)
    game.lay(BO, CY, DI)
    assert game.round.phase is Phase.VOTE


def test_the_reading_starts_at_once_when_the_last_writer_leaves_instead():
    game = Sitting("rackare", 5)
    game.lay(BO, CY, DI)
    game.act(ED, leave)
    assert (game.round.phase, len(game.round.authors)) == (Phase.READ, 3)


def test_one_of_three_leaves_and_play_goes_on_when_another_joins():
    game = Sitting("rackare", 3)
    game.play_round(favourite=BO)
    game.act(CY, leave)
    paused = game.table
    assert paused.pause_reason is PauseReason.SHORT_HANDED
    game.wait(MINUTE)
    assert game.table is paused
    game.act(DI, join)
    assert game.table.pause_reason is None
    assert game.points == [0, 1, 0, 0]
    game.play_round(favourite=DI)
    assert game.points == [0, 1, 0, 1]


def test_a_round_being_read_is_finished_before_the_pause():
    game = Sitting("rackare", 3)
    game.lay()
    game.read_next()
    game.act(CY, leave)
    assert game.table.pause_reason is None
    game.judge(favourite=BO)
    assert game.points == [0, 1, 0]
    assert game.table.pause_reason is PauseReason.SHORT_HANDED


@pytest.mark.parametrize(("people", "computers", "paused"), [(3, 1, False), (2, 3, True)])
def test_computers_fill_seats_but_are_no_company(people, computers, paused):
    game = Sitting("rackare", people, computers)
    game.act(game.person_at(people - 1), leave)
    assert bool(game.table.pause_reason) is paused


def test_after_a_late_join_nobody_is_king_twice_before_all_have_been_once():
    game = Sitting("rackare", 4)
    kings = [game.king]
    game.play_round()
    game.act(ED, join)
    assert len(game.hand(ED)) == 7
    assert ED in game.awaited
    for _round in range(5):
        kings.append(game.king)
        game.play_round()
    assert kings == [ADA, BO, CY, DI, ED, ADA]


def test_a_player_with_four_points_comes_back_to_them_and_the_same_hand():
    game = Sitting("rackare", 5)
    for _round in range(4):
        game.play_round(favourite=ED)
    cards = game.hand(ED)
    game.act(ED, leave)
    game.lay(ADA, BO, CY, DI)
    game.run_out()  # the vote
    game.run_out()  # the result
    game.act(ED, join)
    assert game.round.number == 6
    assert game.points[game.seat(ED)] == 4
    assert game.hand(ED) == cards
    assert len(cards) == 7


def test_a_leaver_needs_a_free_seat_to_come_back():
    game = Sitting("rackare", 2, computers=18)
    game.act(BO, leave)
    game.act(CY, join)
    with pytest.raises(RefusalError, match="table is full"):
        game.act(BO, join)


def test_a_latecomer_to_racko_waits_for_the_rematch():
    with pytest.raises(RefusalError, match="already started"):
        Sitting("racko", 2).act(CY, join)


def test_joining_needs_the_right_to_use_commands():
    with pytest.raises(RefusalError, match="Use Application Commands"):
        Sitting("rackare", 3).act(replace(DI, may_use_commands=False), join)


def test_a_computer_plays_a_leavers_rack_and_the_last_person_wins_by_forfeit():
    game = Sitting("racko", 3, computers=1)
    [leaver] = game.awaited
    game.act(leaver, leave)
    stood_in = [turn.seat for turn in game.table.state.hand.log if turn.stand_in]
    assert stood_in == [game.seat(leaver)]
    quitter, last, again = (game.take_turn() for _turn in range(3))
    assert again is quitter
    game.act(quitter, leave)
    assert game.winners == [last]


@pytest.mark.parametrize("name", ["racko", "rackare"])
def test_the_next_person_hosts_when_the_host_leaves(name):
    game = Sitting(name, 4, deal=False)
    game.act(ADA, leave)
    assert game.table.host == BO.id
    game.act(BO, add_computer)
    game.act(BO, deal, game.now)
    game.act(BO, leave)
    with pytest.raises(RefusalError, match="Ask Cy"):
        game.act(DI, pausing.pause)


def test_a_lobby_closes_when_its_last_person_leaves():
    game = Sitting("racko", 1, computers=2, deal=False)
    game.act(ADA, leave)
    assert (game.table.ending, game.table.result) == (Ending.DESERTED, None)


def test_when_the_only_votes_are_for_ones_own_the_king_picks_among_all():
    game = Sitting("rackare", 4, mode=Mode.DEMOCRACY)
    game.lay()
    game.move(ADA, Verb.READ_ALL)
    for writer in (BO, CY):
        game.vote(writer, writer)
    game.run_out()
    assert (game.round.phase, game.round.candidates) == (Phase.JUDGE, (0, 1, 2))
    game.judge(favourite=BO)
    assert game.points == [0, 1, 0, 0]
