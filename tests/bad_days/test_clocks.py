"""A game's clock stands still while its players cannot see or reach it."""

import pytest

from tests.bad_days.seen import (
    awaited,
    board,
    deadline,
    games_stored,
    open_vote,
    showing,
    tap,
    time_left,
    views,
)
from tests.support.people import DAY, HOUR, MINUTE
from tests.support.players import lay, lay_all, racko_turn, whose_turn

STOPS = {
    "restart": ("text", lambda troubles: troubles.bot_stopped()),
    "resumed gateway": ("text", lambda troubles: troubles.gateway_down(replayed=True)),
    "new session": ("text", lambda troubles: troubles.gateway_down(replayed=False)),
    "unavailable server": ("text", lambda troubles: troubles.server_unavailable()),
    "View Channel": ("text", lambda troubles: troubles.without("view_channel")),
    "View Channel in a thread": ("thread", lambda troubles: troubles.without("view_channel")),
    "Send Messages": ("text", lambda troubles: troubles.without("send_messages")),
    "Send in Threads": ("thread", lambda troubles: troubles.without("send_messages_in_threads")),
    "Connect": ("voice chat", lambda troubles: troubles.without("connect")),
    "locked thread": ("thread", lambda troubles: troubles.locked()),
    "locked and archived": ("thread", lambda troubles: troubles.locked(archived=True)),
}
WHILE_CONNECTED = list(STOPS)[3:]


async def start_racko(world, troubles, stop, **options):
    """Deal in the channel that a kind of stop needs. Returns the players, and the stop."""
    friends, (kind, trouble) = world.friends(2), STOPS[stop]
    await troubles.move_to(kind, friends)
    await world.start("racko", friends, **options)
    return friends, trouble(troubles)


def about(seconds):
    return pytest.approx(seconds, abs=2)


@pytest.mark.parametrize("stop", STOPS)
async def test_a_stopped_clock_goes_on_with_the_time_that_was_left(world, troubles, stop):
    _friends, trouble = await start_racko(world, troubles, stop)
    await world.wait(20)
    async with trouble:
        await world.wait(5 * MINUTE)
    assert time_left(world) == about(70)
    await world.wait(67)
    assert "discarded" not in board(world)
    await world.wait(6)
    assert "discarded" in board(world)


async def test_a_clock_that_goes_on_is_shown_so_though_a_message_cannot_be_deleted(world, troubles):
    friends = world.friends(2)
    for friend in friends:
        troubles.close_dms(friend)
    await world.start("racko", friends)
    async with troubles.failing("DELETE /channels/*", status=403):
        for friend in friends:
            await friend.click(board(world), "My cards")
        await world.wait(40)
        async with troubles.without("send_messages"):
            await world.wait(5)
        assert "clock is stopped" not in board(world)
        assert time_left(world) >= 45


@pytest.mark.parametrize("stop", ["restart", "resumed gateway", "View Channel"])
@pytest.mark.parametrize(("pace", "floor"), [("live", 45), ("relaxed", 15 * MINUTE)])
async def test_a_clock_that_was_nearly_out_leaves_time_to_move(world, troubles, stop, pace, floor):
    _friends, trouble = await start_racko(world, troubles, stop, pace=pace)
    await world.wait(time_left(world) - 5)
    async with trouble:
        await world.wait(MINUTE)
    assert "discarded" not in board(world)
    assert time_left(world) == about(floor)


@pytest.mark.parametrize("stop", ["restart", "resumed gateway", "new session"])
async def test_a_relaxed_turn_runs_out_despite_a_reconnect_every_four_hours(world, troubles, stop):
    await world.start("racko", world.friends(2), pace="relaxed")
    await world.wait(2 * HOUR)
    for _reconnect in range(12):
        assert "discarded" not in board(world)
        async with STOPS[stop][1](troubles):
            await world.wait(5)
        await world.wait(4 * HOUR)
    assert board(world).text.count("discarded") == 1


async def test_an_outage_of_two_seconds_stops_no_clock(world, troubles):
    await world.start("racko", world.friends(2))
    await world.wait(70)
    async with troubles.gateway_down(replayed=True):
        await world.wait(2)
    assert time_left(world) == about(18)


@pytest.mark.parametrize("stop", WHILE_CONNECTED)
async def test_a_stopped_game_takes_moves_and_shows_no_countdown(world, troubles, stop):
    friends, trouble = await start_racko(world, troubles, stop)
    first = whose_turn(friends)
    async with trouble:
        await world.wait(5)
        assert [deadline(friend.view) for friend in friends] == [None, None]
        await racko_turn(first)
        await world.wait(5 * MINUTE)
        second = whose_turn(friends)
        assert second is not first
        assert [deadline(friend.view) for friend in friends] == [None, None]
    assert awaited(board(world), friends) == [second]
    assert time_left(world) == about(90)
    assert {deadline(friend.view) for friend in friends} == {deadline(board(world))}


@pytest.mark.parametrize("permission", ["view_channel", "read_message_history"])
async def test_a_vote_in_an_archived_thread_stops_when_it_cannot_be_read(
    world, troubles, permission
):
    friends = world.friends(3)
    await troubles.move_to("thread", friends)
    await open_vote(world, friends, pace="relaxed")
    await world.wait(2 * HOUR)
    left = time_left(world)
    await troubles.set_thread(archived=True)
    async with troubles.without(permission):
        await world.wait(3 * HOUR)
    await world.wait(5)
    assert awaited(board(world), friends) == friends
    assert time_left(world) == about(left - 5)


@pytest.mark.parametrize("permission", ["add_reactions", "read_message_history"])
async def test_rackare_stops_without_what_a_ballot_needs(world, troubles, permission):
    await world.start("rackare", world.friends(3))
    await world.wait(20)
    async with troubles.without(permission):
        await world.wait(5 * MINUTE)
        assert deadline(board(world)) is None
    assert "round 1" in board(world)
    assert time_left(world) == about(100)


@pytest.mark.parametrize("permission", ["add_reactions", "attach_files", "connect"])
async def test_racko_goes_on_without_a_permission_that_it_does_not_need(
    world, troubles, permission
):
    await world.start("racko", world.friends(2))
    async with troubles.without(permission):
        await world.wait(91)
        assert "discarded" in board(world)


async def test_a_board_that_keeps_failing_stops_the_clock(world, troubles):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await world.wait(20)
    async with troubles.failing(lambda request: request.is_public):
        await lay(bo)
        await world.wait(5 * MINUTE)
        assert "Round 1" in cy.view
        assert deadline(cy.view) is None
    while awaited(board(world), friends) == [bo, cy]:
        assert world.env.now().timestamp() < deadline(board(world)) + 15 * MINUTE
        await world.wait(5)
    assert awaited(board(world), friends) == [cy]
    assert 85 <= time_left(world) <= 100


async def test_one_failed_edit_of_the_board_stops_no_clock(world, troubles):
    _ada, bo, cy = friends = world.friends(3)
    await world.start("rackare", friends)
    await world.wait(100)
    async with troubles.failing(lambda request: request.is_public, times=1):
        await lay(bo)
        await world.wait(2)
    assert awaited(board(world), friends) == [cy]
    assert time_left(world) == about(18)


@pytest.mark.parametrize("stop", WHILE_CONNECTED)
@pytest.mark.parametrize("other", ["restart", "resumed gateway", "new session"])
async def test_a_clock_stays_stopped_over_a_reconnect(world, troubles, stop, other):
    _friends, trouble = await start_racko(world, troubles, stop)
    await world.wait(20)
    async with trouble:
        async with STOPS[other][1](troubles):
            await world.wait(MINUTE)
        await world.wait(5 * MINUTE)
    assert "discarded" not in board(world)
    assert 65 <= time_left(world) <= 71


@pytest.mark.parametrize("stop", WHILE_CONNECTED)
@pytest.mark.parametrize("other", ["restart", "resumed gateway", "new session"])
async def test_a_clock_goes_on_if_its_trouble_ended_unheard(world, troubles, stop, other):
    _friends, trouble = await start_racko(world, troubles, stop)
    await world.wait(20)
    await trouble.__aenter__()
    await world.wait(MINUTE)
    async with STOPS[other][1](troubles):
        await trouble.__aexit__(None, None, None)
        await world.wait(MINUTE)
    await world.wait(5)
    assert "discarded" not in board(world)
    assert 60 <= time_left(world) <= 71


async def test_a_vote_outlasts_five_minutes_of_an_unavailable_server(world, troubles):
    ada, bo, cy = friends = world.friends(3)
    letters = await open_vote(world, friends)
    await ada.react(board(world), letters[bo])
    async with troubles.server_unavailable():
        await world.wait(5 * MINUTE)
    assert awaited(board(world), friends) == [bo, cy]
    await world.wait(62)
    [result] = showing(world, "won round 1")
    assert "Bo won round 1" in result
    assert "decided at random" not in result


@pytest.mark.parametrize(("pace", "idle"), [("live", DAY), ("relaxed", 14 * DAY)])
async def test_a_game_whose_clock_stays_stopped_closes_as_idle(world, troubles, pace, idle):
    friends, trouble = await start_racko(world, troubles, "Send Messages", pace=pace)
    async with trouble:
        await world.wait(idle - HOUR)
        assert "Draw" in whose_turn(friends).view.enabled
        await world.wait(2 * HOUR)
        assert all("so I have closed it" in friend.dms[-1] for friend in friends)
    assert len(showing(world, "so I have closed it")) == 1
    await world.wait(DAY)  # It is kept for its Rematch.
    assert games_stored(world) == 0


async def test_without_the_channel_a_reading_runs_on_by_dm_and_the_pick_waits(world, troubles):
    ada, bo, *_ = friends = world.friends(4)
    await world.start("rackare", friends)
    await lay_all(world, friends)
    await world.wait(20)
    async with troubles.without("view_channel"):
        await world.wait(10 * MINUTE)
        assert "😂 C" in views(bo)[-1].enabled
        await tap(ada, "A")
        await world.wait(10 * MINUTE)
        assert "Round 2" in views(bo)[-1]
    assert "round 2" in board(world)
    assert time_left(world) == pytest.approx(120, abs=5)
