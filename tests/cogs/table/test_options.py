"""The lobby, its form of Options, and its guess at a game's length."""

import re

import pytest

from tests.support.decks import MANAGER
from tests.support.forms import MODERATOR
from tests.support.options import (
    choices,
    fields,
    open_options,
    picked,
    set_options,
    set_penalty,
    submit,
)
from tests.support.people import nothing_changes
from tests.support.players import king


def minutes(text):
    return int(re.search(r"about (\d+) minute", text)[1])


@pytest.mark.parametrize("game", ["racko", "rackare"])
async def test_a_lobby_has_only_the_buttons_to_sit_down_and_deal(world, game):
    ada, bo = world.friends(2)
    await ada.slash(f"{game} start", computers=1)
    await bo.click(world.board, "Join")
    assert list(world.board.buttons) == ["Join", "Leave", "Deal", "Add computer", "Options"]
    assert "The host begins with Deal" in world.board


async def test_one_form_sets_the_game_of_rackare_that_is_dealt(world):
    ada, bo = friends = world.friends(2)
    await ada.slash("rackare start")
    await bo.click(world.board, "Join")
    form = await open_options(ada)
    assert all("options" in field for field in fields(form))  # Nothing has to be typed.
    picks = ["First to 5", "Everyone votes", "Pro rules", "Haiku finale", "Unlimited"]
    picks += ["Relaxed", "Bo", "en-mild", "sv", "2 computers"]
    await submit(ada, form, *picks)
    assert (
        "First to 5 points · everyone votes · Bo is King first · pro rules · poems after the win · "
        "unlimited written cards · decks: en-mild, sv · two days a move"
    ) in world.board
    assert "4 of 20" in world.board
    await world.restart()
    shown = picked(await open_options(ada))
    assert len(shown) == len(picks)
    assert all(any(label.startswith(pick) for label in shown) for pick in picks)
    await ada.click(world.board, "Deal")
    assert king(world, friends) is bo


async def test_one_form_sets_the_match_of_racko_that_is_dealt_and_unticking_undoes(world):
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=3)
    await set_options(ada, "Three hands", "Bonus", "Hints on", "Relaxed", "1 computer", "Easy")
    assert (
        "To 500 points or 3 hands · Bonus for numbers in a row · hints on · two days a move"
        in world.board
    )
    assert "(2 of 4): Ada (host), Abacus 🤖 (easy)" in world.board
    await set_options(ada, "To 200", "Hints on", "Relaxed")
    await ada.click(world.board, "Deal")
    assert world.board.text.endswith("to 200 points · Bonus for numbers in a row")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("racko", {"points_target": 777, "hands_played": 9}),
        ("rackare", {"points_target": 7, "rounds": 33, "write_ins": 6, "penalty": "Sing"}),
        ("rackare", {}),
    ],
)
async def test_a_form_that_is_sent_untouched_changes_nothing(world, game, options):
    ada, bo = world.friends(2)
    king_to_come = {"king": bo.member} if "penalty" in options else {}
    await ada.slash(f"{game} start", **options, **king_to_come)
    with nothing_changes(world):
        await set_options(ada)


async def test_a_new_tick_for_written_cards_replaces_the_old_and_two_are_refused(world):
    [ada] = world.friends(1)
    await ada.slash("rackare start", write_ins=6)
    with nothing_changes(world):
        assert "Tick only one" in await set_options(ada, "No written", "Unlimited", "Pro rules")
    await set_options(ada, "No written")
    assert "no written cards" in world.board
    await set_options(ada, "No written")
    assert "written" not in world.board


async def test_the_penalty_is_typed_beside_its_question_and_takes_200_characters(world):
    [ada] = world.friends(1)
    await ada.slash("rackare start")
    await set_options(ada, "Pro rules")
    await set_penalty(ada, "*" * 200)
    assert "*" * 200 in world.board


@pytest.mark.parametrize("game", ["rackare", "racko"])
async def test_only_the_host_changes_options_and_only_before_the_deal(world, game):
    ada, bo = world.friends(2)
    await ada.slash(f"{game} start", computers=1, pace="relaxed")
    await bo.click(world.board, "Join")
    with nothing_changes(world):
        for label in ("Options", next(iter(world.board.buttons))):
            assert "Only the host" in await bo.click(world.board, label)

    forms = [await open_options(ada), await open_options(ada)]
    await ada.click(world.board, "Deal")
    for form, pick in zip(
        forms, ("0 computers", "Pro rules" if "are" in game else "Bonus"), strict=True
    ):
        with nothing_changes(world):
            assert "already dealt" in await submit(ada, form, pick)


async def test_eight_players_need_over_an_hour_to_ten_and_the_form_times_each_length(world):
    ada, *guests = world.friends(8)
    await ada.slash("rackare start")
    for guest in guests:
        await guest.click(world.board, "Join")
    assert minutes(world.board.text) == 75
    assert list(choices(await open_options(ada)))[:5] == [
        "Everyone is King once · about 13 minutes",
        "First to 3 points · about 14 minutes",
        "First to 5 points · about 30 minutes",
        "Ten rounds · about 15 minutes",
        "First to 10 points · about 75 minutes",
    ]


@pytest.mark.parametrize(("computers", "full"), [(1, 15), (3, 20)])
async def test_racko_says_how_long_a_match_is_and_offers_shorter_ones(world, computers, full):
    [ada] = world.friends(1)
    await ada.slash("racko start", computers=computers)
    assert minutes(world.board.text) == pytest.approx(full, abs=2)
    times = [minutes(label) for label in list(choices(await open_options(ada)))[:4]]
    assert times == sorted(set(times))


async def test_rackare_seats_up_to_twenty(world):
    ada, bo, cy = world.friends(3)
    await ada.slash("rackare start")
    await bo.click(world.board, "Join")
    await set_options(ada, "18 computers")
    assert "room for 20" in await cy.click(world.board, "Join")
    await ada.click(world.board, "Deal")
    assert "room for 20" in await cy.click(world.board, "Join")


async def test_a_form_that_has_lain_open_undoes_nothing_that_others_changed_meanwhile(world):
    ada, bo = world.friends(2)
    admin = world.friend("Admin", permissions=MANAGER | MODERATOR)
    await ada.slash("rackare start")
    await bo.click(world.board, "Join")
    form = await open_options(ada)
    await set_options(admin, "1 computer", "Everyone votes")
    await admin.slash("settings", language="sv")
    await submit(ada, form, "First to 3")
    assert "Först till 3 poäng · alla röstar · ca" in world.board  # No deck is named.
    assert "3 av 20" in world.board
