"""A game's last messages arrive however late, and its messages match it after a restore."""

import sqlite3
from contextlib import closing
from itertools import product

import pytest

from tests.bad_days.seen import blind_round, board, dm_views, games_stored, showing, stored, tap
from tests.support import daily_prompt
from tests.support.people import DAY, HOUR, MINUTE
from tests.support.players import hand, king_round, lay_all, rack, racko_turn, whose_turn

BLOCKS = {
    "Send Messages": lambda troubles: troubles.without("send_messages"),
    "View Channel": lambda troubles: troubles.without("view_channel"),
    "unavailable server": lambda troubles: troubles.server_unavailable(),
    "failing requests": lambda troubles: troubles.failing(lambda request: request.is_public),
    "refused requests": lambda troubles: troubles.failing(lambda r: r.is_public, status=403),
}


async def up_to_the_last_pick(world):
    """Play a game of one round, until only the King's pick is left. Returns the players."""
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=1)
    await lay_all(world, friends)
    await friends[0].tap("Read all")
    return friends


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("block", "seconds"),
    [*product(BLOCKS, [2 * MINUTE, 10 * MINUTE]), *product(list(BLOCKS)[:3], [13 * DAY])],
)
async def test_the_standings_come_when_the_channel_is_back(
    world, troubles, block, seconds, restart
):
    ada, *_writers = await up_to_the_last_pick(world)
    async with BLOCKS[block](troubles):
        await tap(ada, "A")
        await world.wait(seconds / 2)
        if restart:
            await world.restart()
        await world.wait(seconds / 2)
        assert showing(world, "final standings") == []
    await world.wait(HOUR if "requests" in block else 2)
    result, standings = world.screens()
    assert "won round 1" in result
    assert "final standings" in standings
    assert games_stored(world) == 0


@pytest.mark.parametrize("restart", [False, True])
async def test_the_final_dm_comes_when_discord_is_back(world, troubles, restart):
    ada, bo, _cy = await up_to_the_last_pick(world)
    async with troubles.failing(lambda r: r.channel and r.channel.recipient_ids == [bo.id]):
        await tap(ada, "A")
        await world.wait(3 * DAY)
        if restart:
            await world.restart()
        assert "🏆" not in bo.dms[-1]
    await world.wait(HOUR)
    assert "🏆" in bo.dms[-1]
    assert games_stored(world) == 0


@pytest.mark.parametrize("block", ["Send Messages", "refused requests"])
async def test_standings_that_cannot_be_sent_for_two_weeks_are_given_up(world, troubles, block):
    ada, *_writers = await up_to_the_last_pick(world)
    async with BLOCKS[block](troubles):
        await tap(ada, "A")
        async with troubles.bot_stopped():
            await world.wait(13 * DAY)
        await world.wait(DAY - HOUR)
        assert games_stored(world) == 1
        await world.wait(3 * HOUR)
        assert games_stored(world) == 0
    assert len(await world.results()) == 1


async def test_a_new_game_starts_while_the_last_one_still_owes_its_standings(world, troubles):
    friends = await up_to_the_last_pick(world)
    async with troubles.failing(lambda request: "final standings" in request.text):
        await friends[0].tap("A")
        await world.wait(MINUTE)
        await world.start("racko", friends[:2], pace="relaxed")
    await world.wait(HOUR)
    assert len(showing(world, "final standings")) == 1
    assert "Rack-O" in board(world)


async def test_the_record_of_messages_stays_small_during_a_long_block(world, troubles, monkeypatch):
    monkeypatch.setattr("bot.messages.sent.MOST_TO_DELETE", 4)
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=50, pace="relaxed")

    async def size_after(rounds):
        for _round in range(rounds):
            await blind_round(friends)
            await world.wait(1)
        return stored(world, "SELECT length(record) FROM sent_messages")

    async with troubles.without("view_channel"):
        early, late = await size_after(6), await size_after(10)
    assert late < early * 1.2
    await world.wait(11 * MINUTE)
    assert "round 17" in board(world)


def back_up(world):
    copy = world.path.with_name("backup.db")
    with closing(sqlite3.connect(world.path)) as connection:
        connection.execute("VACUUM INTO ?", (str(copy),))
    return copy


async def restore(world, troubles, copy):
    async with troubles.bot_stopped():
        for ending in ("-wal", "-shm"):
            world.path.with_name(world.path.name + ending).unlink(missing_ok=True)
        world.path.write_bytes(copy.read_bytes())
        await world.wait(5 * MINUTE)
    await world.wait(10)


@pytest.mark.parametrize("later_rounds", [1, 2, "to the end"])
async def test_after_an_old_backup_is_restored_the_messages_match_the_game(
    world, troubles, later_rounds
):
    friends = world.friends(3)
    await world.start("rackare", friends, points_target=4)
    await king_round(world, friends)
    hands, copy = [hand(friend.view) for friend in friends], back_up(world)
    for _round in range(20 if later_rounds == "to the end" else later_rounds):
        if "final standings" not in world.board:
            await king_round(world, friends)
    await restore(world, troubles, copy)

    result, latest = world.screens()
    assert "won round 1" in result
    assert latest.id == board(world).id
    assert "round 2" in latest
    assert [[hand(view) for view in dm_views(f)] for f in friends] == [[each] for each in hands]
    await king_round(world, friends)
    assert len(showing(world, "won round 2")) == 1
    assert "round 3" in board(world)


async def test_a_restore_does_not_take_the_daily_post_for_a_later_result(world, troubles):
    friends = world.friends(3)
    await world.start("rackare", friends)
    copy = back_up(world)
    await daily_prompt.answer(world.friend("Di"))
    await world.wait(1)
    [post] = showing(world, "Today's prompt")
    await blind_round(friends)
    await world.wait(15)
    assert showing(world, "won round 1")
    await restore(world, troubles, copy)
    assert showing(world, "won round 1") == []
    assert [each.id for each in showing(world, "Today's prompt")] == [post.id]


async def test_a_backup_from_earlier_in_the_same_hand_takes_the_messages_back(world, troubles):
    friends = world.friends(2)
    await world.start("racko", friends)
    mover, racks, copy = whose_turn(friends), [rack(f.view) for f in friends], back_up(world)
    for _turn in range(3):
        await racko_turn(whose_turn(friends))
    await restore(world, troubles, copy)
    assert "discarded" not in board(world)
    assert whose_turn(friends) is mover
    assert [[rack(view) for view in dm_views(f)] for f in friends] == [[each] for each in racks]


@pytest.mark.parametrize("refused", ["GET /channels/*/messages", "DELETE /channels/*"])
async def test_the_board_keeps_up_while_tidying_is_refused(world, troubles, refused):
    friends = world.friends(3)
    await world.start("rackare", friends, pace="relaxed")
    async with troubles.failing(refused, status=403, code=50001) as hit:
        await world.wait(20 * MINUTE)
        await world.restart()
        await friends[0].member.slash(world.channel, "rackare board")
        for _ in range(30):
            await world.wait(MINUTE)
        async with troubles.failing(lambda request: request.is_public, times=1):
            await blind_round(friends)
            await world.wait(2)
        assert hit
        assert "round 2" in world.board
