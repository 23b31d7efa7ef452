"""**Share**, and the winning sentences by their laughs."""

import re

import discord
import pytest

from tests.support.decks import start_adult_game
from tests.support.people import refused
from tests.support.players import king, king_round, laugh, past_result, read_out
from tests.support.whole_games import rackare

VIEWS = [
    ("leaderboard", {}),
    ("player", {}),
    ("history", {}),
    ("best", {}),
    ("best", {"sort": "laughs"}),
    ("best", {"random": True}),
]


@pytest.mark.parametrize(("command", "options"), VIEWS)
async def test_every_view_is_shared_once_as_it_was_seen(world, command, options):
    _ada, bo, _cy = friends = world.friends(3)
    await rackare(world, friends, friends[1:])
    view, before = await bo.slash(f"scores {command}", **options), len(world.screens())
    await world.restart()
    shared = await bo.click(view, "Share")
    assert (shared.ephemeral, shared.buttons, shared.pings) == (False, {}, [])
    assert shared.text == view.text.replace(" (you)", "") + "\n-# Shared by Bo"
    assert "already" in await bo.click(view, "Share")
    assert len(world.screens()) == before + 1


async def test_a_shared_view_says_nothing_to_you(world):
    ada, bo, _cy = friends = world.friends(3)
    await rackare(world, friends, friends[1:])
    zed = world.friend("Zed")
    for friend, view, words in (
        (ada, await ada.slash("scores player", player=bo.member), "Against you"),
        (zed, await zed.slash("scores leaderboard"), "You are not on it"),
    ):
        assert words in view
        assert words not in await friend.click(view, "Share")


@pytest.mark.parametrize("options", [{}, {"sort": "laughs"}, {"random": True}])
async def test_an_adult_sentence_is_not_shared_once_the_channel_is_open_to_all(world, options):
    ada, *_ = friends = world.friends(3)
    await start_adult_game(world, friends, points_target=1)
    await king_round(world, friends)
    view = await ada.slash("scores best", **options)
    assert "chili" in view
    await world.restrict_age(False)
    assert "too old to share" in await refused(world, ada.click(view, "Share"))


async def test_someone_who_may_not_write_in_the_channel_cannot_share(world):
    friends = world.friends(3)
    await rackare(world, friends, friends[1:], points_target=1)
    muted = {friends[0].member: discord.PermissionOverwrite(send_messages=False)}
    world.channel = world.guild.create_text_channel("news", overwrites=muted)
    view = await friends[0].slash("scores history")
    assert "cannot write here" in await refused(world, friends[0].click(view, "Share"))


async def test_the_most_laughs_are_paged(world):
    friends, crowd = world.friends(3), [world.friend(f"Fan{n}") for n in range(4)]
    await world.start("rackare", friends)
    for count in (1, 4, 0, 2, 4, 3, 0):
        await read_out(world, friends)
        await laugh(crowd[:count], "A")
        await king(world, friends).tap("A")
        await past_result(world)
    ada = friends[0]
    first = await ada.click(await ada.slash("scores best"), "Most laughs")
    assert re.findall(r"#(\d) · 😂 (\d)", first.text) == list(zip("52641", "44321", strict=True))
    second = await ada.click(first, "Show more")
    assert re.findall(r"#(\d)", second.text) == ["7", "3"]
    assert "Show more" not in second.buttons
    assert (await ada.click(second, "Top")).text == first.text
