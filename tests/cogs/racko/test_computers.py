"""The computers' levels and the hints, tested by commands and buttons."""

import asyncio
import re
import threading

import pytest

from bot.games.racko import computer
from tests.support.options import set_options
from tests.support.players import finish_racko, rack, racko_turn, whose_turn


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
async def test_a_computer_plays_at_its_level_and_shows_it(world, monkeypatch, level):
    asked, real = set(), computer.choose
    monkeypatch.setattr(computer, "choose", lambda view, at: asked.add(at) or real(view, at))
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=1, hands_played=1, level=level)
    name = f"Abacus 🤖 ({level})"
    assert name in world.board
    await ada.click(world.board, "Deal")
    assert name in world.board
    assert name in ada.view
    assert "Hint" not in ada.view.buttons
    await finish_racko(world, [ada])
    assert name in world.board
    assert asked == {level}
    [result] = await world.results()
    assert (result.params["level"], result.params["hints"]) == (level, False)


async def test_the_lobby_sets_the_level_and_hints_and_everyone_sees_them(world):
    ada, bo = world.friends(2)
    await ada.slash("racko start", computers=1)
    assert "(normal)" in world.board
    await bo.click(world.board, "Join")
    await set_options(ada, "Expert", "Hints on (unrated)")
    assert "hints on" in world.board
    await ada.click(world.board, "Deal")
    assert "hints on" in world.board
    assert "(expert)" in world.board
    mover = whose_turn([ada, bo])
    other = bo if mover is ada else ada
    assert "Hint" not in other.view.enabled
    assert "not your turn" in await other.click_late(other.view, "Hint")
    assert (await mover.tap("Hint")).text.count("💡") == 2  # The first turn has a tip too.


async def test_a_match_can_be_won_by_tapping_what_the_hints_put_in_bold(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, level="easy", hints=True, points_target=200)
    while "final standings" not in world.board:
        before = rack(ada.view)
        hint = re.findall("💡.*", (await ada.tap("Hint")).markdown)[-1]
        assert hint.count(".") == 1
        assert rack(ada.view) == before
        await ada.tap(re.search(r"\*\*(.+?)\*\*", hint)[1])
    assert "Ada wins" in world.board


async def test_a_thinking_computer_holds_up_no_other_game(world, monkeypatch):
    ada, bo, cy = world.friends(3)
    await world.start("racko", [ada], computers=1)
    card = re.search(r"You drew (\d+)", (await ada.tap("Draw")).text)[1]
    slow_view = ada.view
    world.channel = world.guild.create_text_channel("other")
    await world.start("racko", [bo, cy])

    thinking, go_on, real = threading.Event(), threading.Event(), computer.choose

    def choose_slowly(view, level):
        thinking.set()
        assert go_on.wait(10)
        return real(view, level)

    monkeypatch.setattr(computer, "choose", choose_slowly)
    slow = ada.send_click(slow_view, f"Discard {card}")
    assert await asyncio.to_thread(thinking.wait, 10)
    mover = whose_turn([bo, cy])
    quick = mover.send_click(mover.view, "Draw")
    assert (await world.answered(quick), slow.acknowledged) == (True, False)
    go_on.set()
    await world.env.settle()
    assert slow.acknowledged
    await racko_turn(ada)
