"""Nobody can hold a game up for ever."""

import pytest

from bot.games.rackare.types import Verb
from bot.tables import pausing
from bot.tables.absence import leave
from bot.tables.deadlines import after_downtime
from bot.tables.proposals import ABANDON, KICK, oppose, propose, repeated_pauser
from bot.tables.seating import join
from bot.tables.table import Ending, Pace
from tests.support.people import DAY, HOUR, MINUTE
from tests.support.sitting import ADA, BO, CY, Sitting


def on_adas_turn():
    game = Sitting("racko", 2)
    if game.awaited != [ADA]:
        game.take_turn()
    return game


def test_a_pause_gives_no_time_back_and_takes_none():
    game = on_adas_turn()
    for left in (50, 10):
        game.wait(40)
        game.act(ADA, pausing.pause)
        game.wait(HOUR)
        game.reload()
        game.act(BO, pausing.resume)
        assert game.seconds_left == left
    game.wait(10)
    assert game.awaited == [BO]


def test_from_the_third_pause_in_one_turn_the_other_player_can_end_it_alone():
    game = on_adas_turn()
    for _pause in range(2):
        game.act(ADA, pausing.pause)
        game.act(ADA, pausing.pause)  # A second tap is not a second pause.
        game.act(BO, propose, ABANDON)
        assert game.table.ending is None
        game.act(ADA, oppose, ABANDON, 0)
        game.act(BO, pausing.resume)
    game.act(ADA, pausing.pause)
    game.act(BO, propose, KICK, ADA.id)
    game.act(ADA, propose, ABANDON)
    assert (game.table.ending, game.table.kicked) == (None, ())
    game.act(BO, propose, ABANDON)
    assert (game.table.ending, game.table.result) == (Ending.ABANDONED, None)


def test_a_pause_in_each_turn_costs_the_host_no_say():
    game = on_adas_turn()
    for _turn in range(4):
        game.act(ADA, pausing.pause)
        assert repeated_pauser(game.table) is None
        game.act(BO, pausing.resume)
        game.take_turn()


def test_a_staller_who_hands_the_hosts_role_on_takes_nobody_elses_say():
    game = Sitting("rackare", 2)
    for change in (*[pausing.pause, pausing.resume] * 2, pausing.pause, leave, join):
        game.act(ADA, change)
    game.act(ADA, propose, ABANDON)
    assert (game.table.host, game.table.ending) == (BO.id, None)


def test_changing_the_pace_back_and_forth_gives_time_only_a_few_times():
    game = on_adas_turn()
    for _change in range(2):
        game.change(pausing.with_pace, Pace.RELAXED)
        assert game.seconds_left == 2 * DAY
        game.change(pausing.with_pace, Pace.LIVE)
        game.wait(80)
    for pace in (Pace.RELAXED, Pace.LIVE):
        game.change(pausing.with_pace, pace)
        assert game.seconds_left == 10


def test_leaving_and_joining_gives_time_only_a_few_times():
    game, left = Sitting("rackare", 3), []
    for _try in range(5):
        game.wait(30)
        game.act(CY, leave)
        game.act(CY, join)
        left.append(game.seconds_left)
    assert left == [120, 120, 120, 90, 60]


@pytest.mark.parametrize(("pace", "every"), [("live", 25 * MINUTE), ("relaxed", 5 * DAY)])
def test_someone_who_is_left_alone_cannot_put_the_result_off_for_ever(pace, every):
    game = Sitting("rackare", 2, computers=1, pace=pace)
    game.play_round(BO)
    game.act(BO, leave)
    began = game.now
    while not game.table.ending and game.now < began + 15 * DAY:
        game.move(ADA, Verb.CANCEL)
        game.act(ADA, pausing.pause)
        game.wait(every)
    assert (game.winners, game.table.changed_at) == ([BO], began + 14 * DAY)


def test_downtime_ends_no_paused_game_and_keeps_its_time():
    game = on_adas_turn()
    game.wait(40)
    game.act(ADA, pausing.pause)
    down_at, game.now = game.now, game.now + 20 * DAY
    game.change(after_downtime, down_at, game.now)
    game.wait(HOUR)
    game.act(BO, pausing.resume)
    assert game.seconds_left == 50
