"""An answer and the send queues never write the same change twice, however slow the handler."""

import asyncio

import pytest

from bot.tables.manager import TableManager
from cogs.table.layouts import TableLayouts
from tests.support.people import question
from tests.support.players import king_round, racko_turn, whose_turn
from tests.support.world import World


async def requests_in_two_games(path):
    """The tap that ends a game is not counted. Each view is then edited once or twice, depending on
    whether the standings that it links to are up yet.
    """
    async with World(path) as world:
        ada, bo, _cy = friends = world.friends(3)
        await world.start("rackare", friends)
        await bo.click(world.board, "My cards")
        await king_round(world, friends)
        await ada.click(await ada.slash("rackare stop"), "Finish now")
        before_end = list(world.env.http_requests)
        await bo.click(question(world), "Agree")
        ended_at = len(world.env.http_requests)
        await ada.click(world.board, "Rematch")
        await ada.slash("rackare stop")
        await world.start("racko", friends)
        await ada.slash("racko board")
        await racko_turn(whose_turn(friends))
        await ada.slash_in_dm("racko start")
        counted = [*before_end, *world.env.http_requests[ended_at:]]
        writes = [(each.method, each.path.split("/")[1]) for each in counted]
        return sorted(writes), [len(friend.dms) for friend in friends], len(world.screens())


@pytest.mark.parametrize("pauses", [1, 50])
async def test_awaiting_between_a_change_and_its_answer_costs_no_request(
    tmp_path, monkeypatch, pauses
):
    def then_pausing(method):
        async def slowly(*arguments):
            table = await method(*arguments)
            for _pause in range(pauses):
                await asyncio.sleep(0)
            return table

        return slowly

    promptly = await requests_in_two_games(tmp_path / "prompt.db")
    for name in ("act", "open"):
        monkeypatch.setattr(TableManager, name, then_pausing(getattr(TableManager, name)))
    assert await requests_in_two_games(tmp_path / "slow.db") == promptly


@pytest.fixture
def laid_out(monkeypatch):
    """The seat of each private view that is laid out, and "board" for the channel's messages."""
    seen, private, channel = [], TableLayouts.private, TableLayouts.channel

    def noting_private(layouts, table, seat, *rest, **more):
        seen.append(seat)
        return private(layouts, table, seat, *rest, **more)

    def noting_channel(*arguments):
        seen.append("board")
        return channel(*arguments)

    monkeypatch.setattr(TableLayouts, "private", noting_private)
    monkeypatch.setattr(TableLayouts, "channel", noting_channel)
    return seen


async def test_a_draw_lays_out_one_view_and_the_end_of_a_turn_each_message_once(world, laid_out):
    friends = world.friends(4)
    await world.start("racko", friends)
    for _first_turn in friends:
        await whose_turn(friends).tap((await whose_turn(friends).tap("Draw")).enabled[-1])
    mover = whose_turn(friends)
    laid_out.clear()
    drawn = await mover.tap("Draw")
    assert laid_out == [friends.index(mover)]
    laid_out.clear()
    await mover.tap(drawn.enabled[-1])
    assert sorted(laid_out, key=str) == [0, 1, 2, 3, "board"]


async def test_a_refused_start_leaves_nothing_behind(world):
    [ada] = world.friends(1)
    await ada.slash("racko start")
    assert "already has a game" in await ada.slash("racko start")
    services = world.env.bot.services
    assert services.messages._by_table.keys() == services.tables.by_id.keys()


async def test_a_refused_click_hurries_no_retry(world):
    *friends, spectator = world.friends(3)
    await world.start("racko", friends)
    world.env.inject_error("PATCH", "/channels/*", status=503, times=None)
    await racko_turn(whose_turn(friends))
    await world.wait(8)
    sent = len(world.env.http_requests)
    for label in ("More", "My cards"):
        assert (await spectator.click(world.board, label)).ephemeral
    assert [each.method for each in world.env.http_requests[sent:]] == ["POST", "POST"]
