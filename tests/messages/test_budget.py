"""What is shown, and what waits, when counted requests or the processor's time run short."""

import asyncio
import re
from functools import partial
from types import SimpleNamespace

import discord
import pytest

from bot.messages.budget import PATIENCE_SECONDS, RESERVE, YIELD_SECONDS, RequestBudget, TimeBudget
from bot.messages.send_queue import SendQueue
from tests.support.players import lay_all, racko_turn, whose_turn

POLL = 10


@pytest.fixture(autouse=True)
def _slow_polls(monkeypatch):
    monkeypatch.setattr("bot.messages.budget.POLL_SECONDS", POLL)


@pytest.fixture
def set_spare(world):
    """Sets how many requests are left for boards. simcord itself has no limit."""
    return lambda count: setattr(world.env.bot._rate_limiter, "free", RESERVE + count)


async def start(world, game, friends, channel):
    """Deal, and let the board's token run out, so that its edits are counted."""
    world.channel = channel
    await world.start(game, friends, pace="relaxed")
    await world.wait(15 * 60)


def turns(screen):
    return len(re.findall(r"\n-# \w+ (drew|took) ", screen.text))


async def test_views_keep_up_and_the_board_shows_several_turns_in_one_edit(world, set_spare):
    friends = world.friends(4)
    await start(world, "racko", friends, world.channel)
    set_spare(0)
    sent = len(world.env.http_requests)
    for _turn in range(3):
        await racko_turn(whose_turn(friends))
    await world.wait(POLL)
    assert [turns(friend.view) for friend in friends] == [3] * 4
    assert turns(world.board) == 0
    set_spare(1)
    await world.wait(POLL)
    assert turns(world.board) == 3
    assert sum(str(world.board.id) in each.path for each in world.env.http_requests[sent:]) == 1


async def test_a_busy_board_neither_loses_its_place_nor_jumps_the_line(world, set_spare):
    channels = [world.guild.create_text_channel(name) for name in "abc"]
    groups = [world.friends(3) for _channel in channels]
    for friends, channel in zip(groups, channels, strict=True):
        await start(world, "racko", friends, channel)
    set_spare(0)
    for friends in (groups[1], groups[0], groups[1]):
        await racko_turn(whose_turn(friends))
    set_spare(1)
    await racko_turn(whose_turn(groups[2]))
    for shown in ([0, 2, 0], [1, 2, 0], [1, 2, 1]):
        await world.wait(POLL)
        assert [turns(world.board_in(channel)) for channel in channels] == shown


async def test_a_new_hand_does_not_wait_behind_its_board(world, set_spare):
    friends = world.friends(2)
    await start(world, "racko", friends, world.channel)
    set_spare(0)
    while "hand 1" in world.board:
        await racko_turn(whose_turn(friends))
    assert "wins hand 1" in world.screens()[0]
    assert all("Rack-O hand 2" in friend.view for friend in friends)


async def test_sentences_are_read_out_at_once(world, set_spare):
    friends = world.friends(3)
    await start(world, "rackare", friends, world.channel)
    set_spare(0)
    laid = await lay_all(world, friends)
    await friends[0].tap("Read all")
    assert all(card.lower() in world.board.text.lower() for [card] in laid.values())


async def test_a_board_that_was_waiting_is_right_after_a_restart(world, set_spare):
    friends = world.friends(2)
    await start(world, "racko", friends, world.channel)
    set_spare(0)
    await racko_turn(whose_turn(friends))
    assert turns(world.board) == 0
    await world.restart()
    assert turns(world.board) == 1


async def test_a_waiting_board_that_is_posted_again_is_deleted_at_once(world, set_spare):
    friends = world.friends(2)
    await start(world, "racko", friends, world.channel)
    set_spare(0)
    await racko_turn(whose_turn(friends))
    await friends[0].slash("racko board")
    assert [turns(screen) for screen in world.screens()] == [1]


async def test_a_change_that_is_no_move_shows_at_once(world, set_spare):
    friends = world.friends(4)
    await start(world, "racko", friends, world.channel)
    set_spare(0)
    leaver = friends[friends.index(whose_turn(friends)) - 1]
    await leaver.slash("racko leave")
    assert f"{leaver.name} has left" in world.board


async def test_a_struck_text_goes_at_once(world, set_spare):
    admin = world.friend("Admin", permissions=discord.Permissions(manage_messages=True))
    await admin.slash("rackare start", pro=True, penalty="Lick a quokka", pace="relaxed")
    await world.wait(15 * 60)
    set_spare(0)
    assert "quokka" in world.board
    await admin.click(await admin.click(world.board, "Strike"), "Strike")
    assert "quokka" not in world.board


async def test_a_board_that_went_in_an_outage_is_back_at_once(world, set_spare):
    await start(world, "racko", world.friends(2), world.channel)
    set_spare(0)
    await world.gateway("shard_disconnect")
    del world.env.backend.messages[world.channel.id][world.board.id]
    await world.wait(5)
    await world.gateway("shard_resumed")
    assert "My cards" in world.board.enabled


async def test_after_a_turn_the_answer_goes_first_and_then_the_next_players_view(world):
    friends = world.friends(4)
    await world.start("racko", friends)
    for _turn in range(4):
        mover = whose_turn(friends)
        drawn, sent = await mover.tap("Draw"), len(world.env.http_requests)
        await mover.tap(drawn.enabled[-1])
        answer, first, *others = world.env.http_requests[sent:]
        assert answer.path.endswith("/callback")
        assert "Your turn" in str(first.json)
        assert len(others) == 3


class Line:
    """Queues that wait for the processor, on a clock that the test moves. Capitals are urgent."""

    def __init__(self, monkeypatch):
        self.budget, self.queues, self._order = TimeBudget(), {}, []
        self.now = (loop := asyncio.get_running_loop()).time()
        monkeypatch.setattr(loop, "time", lambda: self.now)

    def join(self, names):
        for name in names:
            self.queues[name] = SendQueue(urgent=name.isupper())
            self.budget.join(self.queues[name], partial(self._order.append, name))

    async def after(self, passes):
        for _pass in range(passes):
            await asyncio.sleep(0)
        return "".join(self._order)


async def test_one_queue_runs_in_a_pass_and_the_urgent_go_first(monkeypatch):
    line = Line(monkeypatch)
    line.join("abCd")
    line.budget.hurry(line.queues["d"])
    assert [await line.after(1) for _pass in range(5)] == ["C", "Cd", "Cda", "Cdab", "Cdab"]


async def test_urgent_queues_do_not_go_first_for_ever(monkeypatch):
    line = Line(monkeypatch)
    line.join("a")
    line.now += PATIENCE_SECONDS
    line.join("bCD")
    assert await line.after(5) == "CaDb"


async def test_each_answered_click_lets_one_more_urgent_queue_run(monkeypatch):
    line = Line(monkeypatch)
    for _click in range(2):
        with line.budget.answering():
            pass
    line.join("ABCDE")
    assert [await line.after(1) for _pass in range(2)] == ["ABC", "ABCD"]


async def test_only_urgent_queues_run_while_a_click_needs_its_answer(monkeypatch):
    line = Line(monkeypatch)
    with line.budget.answering():
        with line.budget.answering():
            line.join("aB")
        assert await line.after(10) == "B"
        line.join("C")
        assert await line.after(10) == "BC"
    assert await line.after(1) == "BCa"


async def test_clicks_that_never_stop_hold_a_queue_up_for_a_second(monkeypatch):
    line = Line(monkeypatch)
    with line.budget.answering():
        line.join("a")
        line.now += YIELD_SECONDS / 2
        line.join("b")
        assert await line.after(10) == ""
        line.now += YIELD_SECONDS / 2
        assert await line.after(10) == "a"


async def test_a_spare_request_is_promised_to_one_board_however_slow_that_is(monkeypatch):
    monkeypatch.setattr("bot.messages.budget.POLL_SECONDS", 0)
    budget, queues = RequestBudget(SimpleNamespace(free=RESERVE + 2)), []

    def start_slowly(queue):
        queue.running = queue.urgent = True
        queues.append(queue)

    for queue in (SendQueue() for _board in range(4)):
        budget.join(queue, partial(start_slowly, queue))
    for waiting in (2, 1, 0):
        for _poll in range(10):
            await asyncio.sleep(0)
        assert len(budget.waiting) == waiting
        queues.pop().running = False
