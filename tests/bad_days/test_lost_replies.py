"""A message whose send took effect, though the bot was told that it failed, is there once."""

import pytest

from bot.games.rackare.phases import RESULT_SECONDS
from tests.bad_days.seen import board, dm_views, games_stored, showing
from tests.support.people import MINUTE
from tests.support.players import king_round, lay, lay_all, read_out
from tests.support.troubles import sending_to

RETRIES = ["soon", "after the nonce", "after a restart"]


async def delay_the_retry(world, troubles, retry):
    """Let the bot try again, at once or only when Discord has forgotten the nonce."""
    if retry == "after the nonce":
        async with troubles.failing("* /channels/*"):
            await world.wait(4 * MINUTE)
    elif retry == "after a restart":
        async with troubles.bot_stopped():
            await world.wait(4 * MINUTE)
    await world.wait(11 * MINUTE)


@pytest.mark.parametrize("retry", RETRIES)
async def test_a_dm_whose_reply_was_lost_ends_as_one_live_view(world, troubles, retry):
    _ada, bo, _cy = friends = world.friends(3)
    async with troubles.losing_replies(sending_to(bo), times=1) as hit:
        await world.start("rackare", friends, pace="relaxed")
    assert hit
    await delay_the_retry(world, troubles, retry)
    await lay(bo)
    [view] = bo.dms
    assert "Played" in view


@pytest.mark.parametrize("retry", RETRIES)
async def test_a_dm_that_is_tapped_before_the_bot_knows_of_it_stays_alive(world, troubles, retry):
    _ada, bo, _cy = friends = world.friends(3)
    async with troubles.losing_replies(sending_to(bo), times=1):
        await world.start("rackare", friends, pace="relaxed")
    [dm] = bo.dms
    await bo.click(dm, dm.enabled[0])
    await delay_the_retry(world, troubles, retry)
    assert len(dm_views(bo)) == 1
    await bo.tap("2", "Undo")
    await lay(bo)
    [view] = bo.dms
    assert "Played" in view


@pytest.mark.parametrize("retry", RETRIES)
async def test_a_board_whose_reply_was_lost_is_there_once(world, troubles, retry):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    async with troubles.losing_replies(f"POST /channels/{world.channel.id}/*", times=1) as hit:
        await king_round(world, friends)
    assert hit
    await delay_the_retry(world, troubles, retry)
    result, latest = world.screens()
    assert "won round 1" in result
    assert "round 2" in latest


@pytest.mark.parametrize("retry", RETRIES)
async def test_standings_whose_reply_was_lost_are_there_once(world, troubles, retry):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed", points_target=1)
    async with troubles.losing_replies(f"POST /channels/{world.channel.id}/*", times=1) as hit:
        await king_round(world, friends)
    assert hit
    await delay_the_retry(world, troubles, retry)
    result, standings = world.screens()
    assert "won round 1" in result
    assert "final standings" in standings
    assert games_stored(world) == 0


@pytest.mark.parametrize("retry", RETRIES)
async def test_a_reposted_result_whose_reply_was_lost_is_there_once(world, troubles, retry):
    ada, *_writers = friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    await lay_all(world, friends)
    await ada.tap("Read all")
    async with (
        troubles.failing(lambda r: r.is_public and r.method == "PATCH", status=429, code=30046),
        troubles.losing_replies(f"POST /channels/{world.channel.id}/*", times=1) as hit,
    ):
        await ada.tap("A")
    assert "won round 1" in hit[0].text
    await delay_the_retry(world, troubles, retry)
    assert len(showing(world, "won round 1")) == 1
    assert "round 2" in board(world)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_board_that_answered_a_command_is_found_after_its_token_expires(
    world, troubles, restart
):
    ada, _bo, _cy, di = friends = world.friends(4)
    await world.start("rackare", friends, points_target=9, pace="relaxed")
    await di.member.slash(world.channel, "rackare leave")
    for _round in range(3):
        await king_round(world, friends[:3])
    answer = "POST /interactions/*"
    async with (
        troubles.losing_replies(answer),
        troubles.failing(lambda request: request.is_public and not request.matches(answer)),
    ):
        await ada.member.slash(world.channel, "rackare board")
        await world.wait(20 * MINUTE)
    if restart:
        await world.restart()
    await world.wait(20 * MINUTE)
    assert "round 4" in board(world)
    assert len(showing(world, "won round")) == 3


async def test_a_view_that_has_followed_the_board_is_known_after_a_kill(world, troubles):
    _ada, _bo, cy = friends = world.friends(3)
    for friend in friends:
        troubles.close_dms(friend)
    await world.start("rackare", friends)
    for friend in friends:
        await friend.click(board(world), "My cards")
    await read_out(world, friends)
    await friends[0].tap("A")
    await world.wait(RESULT_SECONDS - 4)
    async with troubles.slow("DELETE", 5):
        await world.wait(4)
        _above, below = cy.ephemerals
        await world.restart()
    await world.wait(20)
    [view] = cy.ephemerals
    assert view.id == below.id
