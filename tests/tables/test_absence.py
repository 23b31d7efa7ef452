"""Players who miss their deadlines, and tables that are idle."""

from dataclasses import replace

import pytest

from bot.daily.rules import Daily
from bot.errors import RefusalError
from bot.games.types import Presence
from bot.tables import absence, deadlines, pausing
from bot.tables.table import Ending, PauseReason
from tests.support.people import DAY, MINUTE
from tests.support.sitting import ADA, BO, CY, DI, Sitting


def test_nobody_waits_for_someone_who_has_missed_two_turns():
    game = Sitting("racko", 3)
    game.miss_turns(CY, 1)
    assert game.presence(CY) is Presence.HERE
    game.miss_turns(CY, 1)
    assert game.presence(CY) is Presence.AWAY
    assert [game.take_turn() for _turn in range(4)] == [ADA, BO, ADA, BO]
    game.change(absence.mark_present, CY.id)
    assert [game.take_turn() for _turn in range(3)] == [ADA, BO, CY]


def test_two_misses_with_a_move_between_make_nobody_away():
    game = Sitting("racko", 2)
    game.miss_turns(BO, 1)
    assert [game.take_turn(), game.take_turn()] == [ADA, BO]
    game.miss_turns(BO, 1)
    assert game.presence(BO) is Presence.HERE


def test_the_crown_skips_someone_away_and_no_round_waits_for_them():
    game = Sitting("rackare", 4)
    game.miss_two_rounds(CY)
    assert game.presence(CY) is Presence.AWAY
    assert game.king is DI
    assert game.awaited == [ADA, BO]
    game.play_round()
    assert game.round.number == 4


def test_the_next_person_hosts_when_the_host_is_away():
    game = Sitting("racko", 3)
    game.miss_turns(ADA, 2)
    with pytest.raises(RefusalError, match="Ask Bo"):
        game.act(CY, pausing.pause)
    game.act(BO, pausing.pause)
    assert game.table.pause_reason is PauseReason.PAUSED


def test_a_game_with_one_person_present_pauses_until_another_is_back():
    game = Sitting("racko", 2, computers=1)
    game.miss_turns(BO, 2)
    paused = game.table
    assert paused.pause_reason is PauseReason.SHORT_HANDED
    game.wait(29 * MINUTE)
    assert game.table is paused
    game.change(absence.mark_present, BO.id)
    assert game.awaited == [ADA]


@pytest.mark.parametrize("name", ["racko", "rackare"])
def test_when_everyone_walks_away_the_game_pauses_and_may_be_replaced(name):
    game = Sitting(name, 3)
    game.wait(10 * MINUTE)
    paused = game.table
    assert paused.pause_reason is PauseReason.SHORT_HANDED
    game.wait(10 * MINUTE)
    assert game.table is paused
    assert deadlines.is_replaceable(paused, game.now, by=ADA.id)
    assert paused.result is None


def idle_lobby(pace):
    return Sitting("rackare", 1, pace=pace, deal=False)


def paused_game(pace):
    game = Sitting("racko", 2, pace=pace)
    game.act(ADA, pausing.pause)
    return game


def solo_game(pace):
    return Sitting("racko", 1, computers=1, pace=pace)


idle_tables = pytest.mark.parametrize("set_up", [idle_lobby, paused_game, solo_game])


@idle_tables
@pytest.mark.parametrize(("pace", "seconds"), [("live", 10 * MINUTE), ("relaxed", DAY)])
def test_an_idle_table_may_be_replaced(set_up, pace, seconds):
    game = set_up(pace)
    assert not deadlines.is_replaceable(game.table, game.now + seconds - 1, by=ADA.id)
    assert deadlines.is_replaceable(game.table, game.now + seconds, by=ADA.id)


def test_an_idle_daily_hand_is_not_replaced_by_a_second_try():
    game = solo_game("live")
    hand = replace(game.table, kind=Daily(day=int(game.now // DAY), par=10))
    assert not deadlines.is_replaceable(hand, game.now + 10 * MINUTE, by=ADA.id)


@idle_tables
@pytest.mark.parametrize(("pace", "seconds"), [("live", DAY), ("relaxed", 14 * DAY)])
def test_an_idle_table_closes_itself_on_time_after_downtime(set_up, pace, seconds):
    game = set_up(pace)
    game.wait(seconds / 2)
    game.reload()
    game.table = deadlines.after_downtime(game.table, game.now - MINUTE, game.now)
    game.wait(seconds / 2 - 1)
    assert game.table.ending is None
    game.wait(1)
    assert (game.table.ending, game.table.result) == (Ending.IDLE, None)


def test_a_slow_game_in_play_may_not_be_replaced():
    game = Sitting("racko", 2, pace="relaxed")
    game.wait(1.5 * DAY)
    assert not deadlines.is_replaceable(game.table, game.now, by=ADA.id)
