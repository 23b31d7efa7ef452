"""The bot's own emoji: how they get to Discord, and the racks that are written in them."""

import pytest

from bot.games.racko.scoring import ascending
from tests.support.decks import MANAGER
from tests.support.players import rack, racko_turn, whose_turn
from tests.support.world import World

ALL = 140
UPLOAD = "POST", "/applications/*/emojis"


@pytest.fixture
async def new_world(tmp_path):
    """A bot on its first start."""
    async with World(tmp_path / "new.db", has_emoji=False) as world:
        yield world


def held(world):
    return [each.name for each in world.env.backend.application_emojis.values()]


def in_text(view):
    """Whether a view has its rack as text."""
    return view.emoji == [] and " ".join(map(str, rack(view))) in view.text.replace(" │", "")


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_a_rack_is_its_bars_and_then_its_numbers(world, players):
    friends = world.friends(players)
    await world.start("racko", friends)
    for _turn in range(12):
        await racko_turn(whose_turn(friends))
        view = whose_turn(friends).view
        cards, tenth = rack(view), players + 2
        marks = ["_ok"] * ascending(cards) + ["_"] * (10 - ascending(cards))
        stems = [f"bar{-(-card // tenth)}" for card in cards] + list(map(str, cards))
        assert view.emoji == [stem + mark for stem, mark in zip(stems, marks * 2, strict=True)]
        lines = [line for line in view.markdown.splitlines() if "│" in line]
        assert [line.partition("│")[0].count("<:") for line in lines] == [ascending(cards)] * 2


async def test_text_serves_until_all_are_uploaded_and_none_is_uploaded_twice(new_world):
    world, friends = new_world, new_world.friends(2)
    await world.start("racko", friends, pace="relaxed")
    await world.wait(100)
    assert len(held(world)) == 50
    await world.restart()
    await racko_turn(whose_turn(friends))
    assert all(in_text(friend.view) for friend in friends)
    await world.wait(200)
    await racko_turn(whose_turn(friends))
    assert [len(friend.view.emoji) for friend in friends] == [20, 20]
    await world.restart()
    assert len((await whose_turn(friends).tap("Draw")).emoji) == 20
    await world.wait(3600)
    assert len(held(world)) == len(set(held(world))) == ALL


async def test_a_refusal_leaves_text_and_is_tried_again_seldom(new_world, caplog):
    world, friends = new_world, new_world.friends(2)
    world.env.inject_error(*UPLOAD, status=400, code=30008, times=6)
    await world.wait(3600)
    await world.start("racko", friends, pace="relaxed")
    assert all(in_text(friend.view) for friend in friends)
    assert caplog.text.count("emoji could not be read or uploaded (status 400, code 30008)") == 6
    await world.wait(900)
    assert len((await whose_turn(friends).tap("Draw")).emoji) == 20


async def test_one_that_is_deleted_is_back_within_a_day(world):
    emoji = world.env.backend.application_emojis
    gone = emoji.pop(min(emoji))
    await world.wait(24 * 3600)
    assert held(world)[-1] == gone.name
    assert len(held(world)) == ALL


async def test_with_pictures_off_a_rack_is_text(world):
    await world.friend("Admin", permissions=MANAGER).slash("settings", pictures=False)
    friends = world.friends(2)
    await world.start("racko", friends)
    assert all(in_text(friend.view) for friend in friends)


async def test_a_message_whose_emoji_are_rejected_goes_as_text(world, troubles):
    friends = world.friends(2)
    async with troubles.failing(lambda request: "<:" in request.text, status=400, code=50035):
        await world.start("racko", friends)
        assert in_text(await whose_turn(friends).tap("Draw"))
        assert all(in_text(friend.view) for friend in friends)
