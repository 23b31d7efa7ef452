"""The lobby's Options, its presets, and its guess at a game's length."""

import re

import pytest

from tests.support.players import king
from tests.support.rackare_variants import choose, chosen, open_form, submit, type_options


def label_of(screen, start):
    return next(label for label in screen.buttons if label.startswith(start))


def expected(world, unit):
    return int(re.search(rf"(\d+) {unit}", world.board.text)[1])


async def test_rackares_menus_change_the_lobby_and_the_game_that_is_dealt(world):
    ada, bo = friends = world.friends(2)
    await ada.slash("rackare start")
    await bo.click(world.board, "Join")
    panel = await ada.click(world.board, "Options")
    assert panel.ephemeral
    labels = [
        "Everyone votes",
        "Bo is King first",
        "Pro rules",
        "Haiku finale",
        "5 written cards each",
        "2 computers",
        "Relaxed: two days a move",
    ]
    for label in labels:
        panel = await choose(ada, panel, label)
    assert chosen(panel) == ["Deck: en", *labels]
    summary = "everyone votes · Bo is King first · pro rules · haiku finale · 5 written cards each"
    assert summary in world.board
    assert "4 of 20" in world.board
    await ada.click(world.board, "Deal")
    assert king(world, friends) is bo


async def test_rackos_menus_and_form_set_the_match_that_is_dealt(world):
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=3)
    panel = await type_options(ada, points_target=" 1 000", hands_played="7")
    for label in ("Bonus for runs", "1 computer"):
        panel = await choose(ada, panel, label)
    assert "To 1000 points or 7 hands · Bonus for runs" in world.board
    assert "2 of 4" in world.board
    await type_options(ada, hands_played="")
    await ada.click(world.board, "Deal")
    assert re.search(r"to 1000 points(?! or)", world.board.text)


@pytest.mark.parametrize(
    ("game", "field", "least", "most"),
    [
        ("rackare", "points_target", 1, 50),
        ("racko", "points_target", 5, 5000),
        ("racko", "hands_played", 1, 100),
    ],
)
async def test_a_typed_number_has_a_stated_range(world, game, field, least, most):
    [ada] = world.friends(1)
    await ada.slash(f"{game} start")
    before = world.board.text
    for bad in (least - 1, most + 1, -7, "ten", "7.5", "²"):
        assert f"from {least} to {most}" in await type_options(ada, **{field: str(bad)})
        assert world.board.text == before
    for good in (least, most):
        await world.wait(1)  # or these taps would pass the limit for a second
        await type_options(ada, **{field: str(good)})
        form = await open_form(ada)
        fields = [label["component"] for label in form.modal["components"]]
        assert [each["value"] for each in fields if each["custom_id"] == field] == [str(good)]


async def test_one_bad_field_changes_none_and_a_penalty_takes_200_characters(world):
    [ada] = world.friends(1)
    await ada.slash("rackare start")
    assert "Nothing changed" in await type_options(ada, points_target="", penalty="Sing")
    assert "Sing" not in world.board
    await type_options(ada, penalty="*" * 200)
    assert "*" * 200 in world.board


@pytest.mark.parametrize(("game", "preset"), [("rackare", "First to 3"), ("racko", "One hand")])
async def test_only_the_host_changes_options_and_only_the_pace_after_the_deal(world, game, preset):
    ada, bo = world.friends(2)
    await ada.slash(f"{game} start", computers=1)
    await bo.click(world.board, "Join")
    lobby = world.board
    for label in ("Options", label_of(lobby, preset)):
        assert "host" in await bo.click(lobby, label)
    assert world.board.text == lobby.text

    panel, form = await ada.click(lobby, "Options"), await open_form(ada)
    await ada.click(lobby, "Deal")
    dealt = world.board.text
    for answer in (
        await choose(ada, panel, "0 computers"),
        await submit(ada, form, points_target="7"),
    ):
        assert answer.ephemeral
        assert not answer.menus
    assert world.board.text == dealt
    assert chosen(await ada.click(world.board, "Options")) == ["Live pace"]


async def test_eight_players_need_about_fifty_rounds_to_ten_and_twenty_to_five(world):
    ada, *guests = world.friends(8)
    await ada.slash("rackare start")
    for guest in guests:
        await guest.click(world.board, "Join")
    assert expected(world, "rounds") == pytest.approx(50, rel=0.1)
    await ada.click(world.board, label_of(world.board, "First to 5 "))
    assert "First to 5 points" in world.board
    assert expected(world, "rounds") == pytest.approx(20, rel=0.1)
    assert [label for label in world.board.buttons if "~" in label] == [
        "Everyone is King once · ~10 min",
        "First to 3 · ~11 min",
        "First to 10 · ~60 min",
    ]
    await type_options(ada, points_target="1")
    assert "(1 round)" in world.board


@pytest.mark.parametrize(("computers", "turns"), [(1, 200), (3, 500)])
async def test_racko_says_how_long_a_match_is_and_offers_shorter_ones(world, computers, turns):
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=computers)
    full = expected(world, "turns")
    assert full == pytest.approx(turns, rel=0.1)
    await ada.click(world.board, "One hand")
    hand = expected(world, "turns")
    await ada.click(world.board, "Short match")
    assert "To 200 points\n" in world.board
    assert hand < expected(world, "turns") < full


async def test_rackare_seats_three_to_twenty(world):
    ada, bo, cy = world.friends(3)
    await ada.slash("rackare start")
    await bo.click(world.board, "Join")
    assert "It takes 3 players" in await ada.click(world.board, "Deal")
    await choose(ada, await ada.click(world.board, "Options"), "18 computers")
    assert "it seats 20" in await cy.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    assert "it seats 20" in await cy.click(world.board, "Join")
