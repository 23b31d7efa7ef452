"""Twenty players and fifty spectators, within Discord's limits. simcord refuses what is over."""

import re

import pytest

from tests.support.decks import MANAGER, bring
from tests.support.people import counted_requests
from tests.support.players import answer, lay, past_result, sentences
from tests.support.rackare_variants import public_text

LETTERS = "ABCDEFGHIJKLMNOPQRS"


def longest_deck():
    prompts = [f"{n:03} ___ or ___ or ___ {'p' * 960}." for n in range(12)]
    rows = (f"{prompts[n] if n < 12 else ''},{n:03} {'a' * 276}" for n in range(200))
    return "\n".join(["prompt,answer", *rows]).encode()


def with_button(world, label):
    return next(screen for screen in reversed(world.screens()) if label in screen.buttons)


async def seat_twenty(world, **options):
    friends = world.friends(20)
    await world.start("rackare", friends, **options)
    for writer in friends[1:]:
        await lay(writer)
    return friends


async def test_twenty_play_and_fifty_laugh(world):
    ada, bo, *_ = await seat_twenty(world, rounds=2)
    crowd = [world.friend(f"Fan{n}") for n in range(50)]
    await ada.tap("Confess")
    await ada.tap("Read all")
    assert "waiting for you" in ada.view
    await ada.tap("Cancel")
    read = sentences(world)
    assert "".join(read) == LETTERS
    for view in (ada.view, bo.view):
        assert all(text in view for text in read.values())
    assert {f"😂 {at}" for at in LETTERS} <= set(bo.view.enabled)
    assert set(LETTERS) <= set(ada.view.enabled)
    with counted_requests(world) as counted:
        for fan in crowd:
            await fan.click(with_button(world, "😂 S"), "😂 S")
    assert counted == []
    await ada.click(with_button(world, "R"), "R")
    assert all(answer(text) in bo.view for text in read.values())
    await past_result(world)
    result, _board = world.screens()
    assert result.text.splitlines()[1:4:2] == [read["R"], f"-# • {answer(read['S'])} · 😂\xa050"]
    assert all(answer(text) in result for text in read.values())


@pytest.mark.parametrize("rounds", [1, 2])
async def test_the_longest_cards_are_never_cut_short(world, rounds):
    await bring(world.friend("Admin", permissions=MANAGER), "long", longest_deck())
    ada, bo, *_ = await seat_twenty(world, decks="long", rounds=rounds)
    await ada.tap("Read all")
    read = [line[2:] for line in public_text(world).splitlines() if line[1:3] in (" 0", " 1")]
    assert len(read) == 19
    assert min(map(len, read)) > 1790
    assert read[-1] in bo.view
    assert "Those up to R are on the board" in bo.view
    await bo.tap("😂 B", "😂 C")
    await ada.tap("A")
    assert read[0] in bo.view
    await past_result(world)
    assert read[0] in public_text(world)
    assert all(card in public_text(world) for card in re.findall(r"\d+ a{276}", "".join(read)))
    assert ("Crowd favourite" in public_text(world)) == (rounds == 1)
    assert "AutoMod" not in public_text(world)


async def test_a_king_who_is_marking_long_cards_is_told_where_the_sentences_are(world):
    await bring(world.friend("Admin", permissions=MANAGER), "long", longest_deck())
    ada, *_ = friends = world.friends(3)
    await world.start("rackare", friends, decks="long")
    for writer in friends[1:]:
        await lay(writer)
    assert "Those up to B are on the board" in await ada.tap("Read all", "Confess")


async def test_twenty_vote_and_fifty_react(world):
    friends = await seat_twenty(world, mode="democracy")
    await friends[0].tap("Read all")
    read = sentences(world)
    first, second = (screen for screen in world.screens() if screen.reactions)
    with counted_requests(world) as counted:
        for number in range(50):
            await world.friend(f"Fan{number}").react(second, "S")
    assert counted == []
    for friend in friends:
        await friend.react(first, "A")
    await world.wait(5)
    await past_result(world)
    result, _board = world.screens()
    assert result.text.replace("\xa0", " ").splitlines()[1:4:2] == [
        f"{read['A']} · 🗳️ 19",
        f"-# • {answer(read['S'])} · 😂 50",
    ]
    assert all(answer(text) in result for text in read.values())
