"""How long each wait lasts, and what happens when it runs out."""

import pytest

from bot.errors import RefusalError
from bot.games.rackare.types import Phase
from bot.games.racko.types import Verb
from bot.tables import deadlines, pausing
from bot.tables.table import Pace, PauseReason
from tests.support.people import HOUR
from tests.support.sitting import ADA, BO, CY, DI, Sitting

RELAXED = 48 * HOUR
turn_lengths = pytest.mark.parametrize(("pace", "seconds"), [("live", 90), ("relaxed", RELAXED)])


@turn_lengths
def test_the_bot_draws_and_discards_for_whoever_runs_out(pace, seconds):
    game = Sitting("racko", 2, pace=pace)
    [slow] = game.awaited
    cards = game.rack(slow)
    assert game.seconds_left == seconds
    game.wait(seconds - 1)
    assert game.awaited == [slow]
    game.wait(1)
    assert game.awaited != [slow]
    [turn] = game.table.state.hand.log
    assert (turn.seat, turn.taken) == (game.seat(slow), None)
    assert game.rack(slow) == cards
    assert game.seconds_left == seconds


@pytest.mark.parametrize("verb", [Verb.DRAW, Verb.TAKE])
def test_half_a_turn_buys_no_time_and_costs_no_card(verb):
    game = Sitting("racko", 2)
    [slow] = game.awaited
    cards = game.rack(slow)
    game.wait(50)
    game.move(slow, verb)
    game.wait(40)
    assert game.awaited != [slow]
    assert game.rack(slow) == cards


@turn_lengths
def test_after_downtime_the_turn_has_the_time_that_was_left(pace, seconds):
    game = Sitting("racko", 2, pace=pace)
    [slow] = game.awaited
    game.wait(40)
    game.reload()
    stopped_at, game.now = game.now, game.now + HOUR
    game.table = deadlines.after_downtime(game.table, stopped_at, game.now)
    game.change(deadlines.resume, game.now)
    assert game.seconds_left == seconds - 40
    game.wait(seconds - 41)
    assert game.awaited == [slow]
    game.wait(1)
    assert game.awaited != [slow]


@pytest.mark.parametrize(
    ("pace", "think", "other"), [("live", 120, 60), ("relaxed", RELAXED, RELAXED)]
)
def test_each_phase_of_a_round_has_its_time(pace, think, other):
    game = Sitting("rackare", 3, pace=pace)
    assert game.seconds_left == think
    game.wait(20)
    game.lay()
    assert game.seconds_left == (20 if pace == "live" else think)
    for pause in (10, 70):
        game.wait(pause)
        game.read_next()
        assert game.seconds_left == think
    game.run_out()
    assert game.round.phase is Phase.VOTE
    assert game.seconds_left == other


def test_a_slow_writer_sits_the_round_out():
    game = Sitting("rackare", 4)
    cards = game.hand(DI)
    game.lay(BO, CY)
    game.run_out()
    assert {game.person_at(seat) for seat in game.round.authors} == {BO, CY}
    game.judge()
    assert game.hand(DI) == cards


def test_with_one_play_the_cards_go_back_and_the_crown_passes():
    game = Sitting("rackare", 3)
    cards = game.hand(CY)
    game.lay(CY)
    game.run_out()
    assert game.king is BO
    assert game.hand(CY) == cards
    assert game.points == [0, 0, 0]


def test_when_the_king_runs_out_the_rest_is_read_and_the_others_vote():
    game = Sitting("rackare", 4)
    game.lay()
    game.read_next()
    game.run_out()
    assert game.round.read == 3
    for voter in (BO, CY):
        game.vote(voter, DI)
    game.run_out()
    assert game.points == [0, 0, 0, 1]


@pytest.mark.parametrize("name", ["racko", "rackare"])
def test_the_host_pauses_the_clock_and_any_player_resumes_it(name):
    game = Sitting(name, 3)
    full = game.seconds_left
    with pytest.raises(RefusalError, match="Ask Ada"):
        game.act(BO, pausing.pause)
    game.act(ADA, pausing.pause)
    paused = game.table
    assert paused.pause_reason is PauseReason.PAUSED
    game.reload()
    game.wait(HOUR)
    assert game.table == paused
    game.act(BO, pausing.resume)
    assert game.seconds_left == full


def test_a_change_of_pace_in_mid_game_sets_the_clock_again():
    game = Sitting("racko", 2)
    game.change(pausing.with_pace, Pace.RELAXED)
    assert game.seconds_left == RELAXED
    game.change(pausing.with_pace, Pace.LIVE)
    assert game.seconds_left == 90


def test_the_host_need_not_wait_once_two_plays_are_in():
    game = Sitting("rackare", 4)
    step = game.table.status.step
    game.lay(BO)
    with pytest.raises(RefusalError, match="nobody to skip"):
        game.act(ADA, pausing.skip_wait, step)
    game.lay(CY)
    with pytest.raises(RefusalError, match="Ask Ada"):
        game.act(BO, pausing.skip_wait, step)
    game.act(ADA, pausing.skip_wait, step)
    assert (game.round.phase, len(game.round.authors)) == (Phase.READ, 2)
    with pytest.raises(RefusalError, match="nobody to skip"):
        game.act(ADA, pausing.skip_wait, step)
