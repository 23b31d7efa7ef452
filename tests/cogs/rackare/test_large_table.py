"""Twenty players and fifty spectators, within Discord's limits. simcord refuses what is over."""

import re

import pytest

from tests.support.decks import MANAGER, bring, longest_deck
from tests.support.people import counted_requests
from tests.support.players import answer, lay, past_result, sentences
from tests.support.rackare_variants import public_text

LETTERS = "ABCDEFGHIJKLMNOPQRS"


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
    await ada.tap("Read all")
    await ada.slash("rackare confess")
    assert "waiting for you" in ada.view
    await ada.tap("Cancel")
    read = sentences(world)
    assert "".join(read) == LETTERS
    for view in (ada.view, bo.view):
        assert all(text in view for text in read.values())
    assert {f"😂 {at}" for at in LETTERS} <= set(bo.view.enabled)
    assert ada.view.enabled == list(LETTERS)
    assert list(world.board.buttons)[len(LETTERS) :] == ["My cards", "Join", "More"]
    for screen in (world.board, ada.view, bo.view):
        assert screen.text.count("failed because of") == 1
    with counted_requests(world) as counted:
        for fan in crowd:
            await fan.click(with_button(world, "😂 S"), "😂 S")
    assert counted == []
    await ada.tap("R")
    assert all(text.lower() in bo.view for text in read.values())
    await past_result(world)
    result, _board = world.screens()
    won, _also, second = result.text.splitlines()[1:4]
    assert (answer(won), second) == (read["R"].lower(), f"-# • {read['S'].lower()} · 😂\xa050")
    assert all(text.lower() in result for text in read.values())


@pytest.mark.parametrize("rounds", [1, 2])
async def test_the_longest_cards_are_never_cut_short(world, rounds):
    await bring(world.friend("Admin", permissions=MANAGER), "long", longest_deck())
    ada, bo, *_ = await seat_twenty(world, decks="long", rounds=rounds)
    await ada.tap("Read all")
    read = [line[2:] for line in public_text(world).splitlines() if line[1:3] in (" 0", " 1")]
    assert len(read) == 19
    assert min(map(len, read)) > 840
    assert read[-1] in bo.view
    assert "Answers A to Q are on the board" in bo.view
    await bo.tap("😂 B", "😂 C")
    await ada.tap("A")
    assert all(card in bo.view for card in read[0].split(" / "))
    await past_result(world)
    assert all(card in public_text(world) for card in re.findall(r"\d+ a{276}", "".join(read)))
    assert ("Crowd favourite" in public_text(world)) == (rounds == 1)
    assert "Discord did not" not in public_text(world)


async def test_a_king_who_is_marking_long_cards_is_told_where_the_sentences_are(world):
    await bring(world.friend("Admin", permissions=MANAGER), "long", longest_deck())
    ada, *_ = friends = world.friends(3)
    await world.start("rackare", friends, decks="long")
    for writer in friends[1:]:
        await lay(writer)
    await ada.tap("Read all")
    assert "Answers A to B are on the board" in await ada.slash("rackare confess")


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
    won, _also, second = result.text.replace("\xa0", " ").splitlines()[1:4]
    assert won.endswith(f"{read['A'].lower()}. · 🗳️ 19")
    assert second == f"-# • {read['S'].lower()} · 😂 50"
    assert all(text.lower() in result for text in read.values())
