"""Slips and surprises at a Rack-O table, and what the players see of them."""

import re
from collections import Counter

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import chromium_path
from tests.support.daily import play_out, take_turn
from tests.support.people import everything_shown, refused
from tests.support.players import finish_racko, racko_turn, whose_turn


def rows(world, screen):
    """The buttons, as they stand in their rows."""
    [container] = world.env.backend.get_message(screen.channel_id, screen.id).components
    return [part["components"] for part in container["components"] if part["type"] == 1]


async def test_a_hint_is_in_the_racks_own_message_until_the_turn_ends(world):
    friends = world.friends(2)
    await world.start("racko", friends, hints=True)
    mover = whose_turn(friends)
    before, shown = mover.view, everything_shown(world)
    hinted = await mover.tap("Hint")
    assert (hinted.id, hinted.enabled) == (before.id, before.enabled)
    [hint] = set(hinted.text.splitlines()) - set(before.text.splitlines())
    assert hint.startswith("💡")
    assert [key for key, now in everything_shown(world).items() if now != shown[key]] == [before.id]

    assert (await mover.tap("Hint")).text == hinted.text
    await world.restart()
    assert hint in mover.view
    assert f"~~{hint[2:]}~~" in await mover.tap("Draw")
    assert "~~" not in await mover.tap("Hint")
    assert hint not in await mover.tap(mover.view.enabled[-1])
    assert len(mover.dms) == 1


async def test_a_hint_to_take_the_discard_stays_once_it_is_taken(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hints=True)
    while not (found := re.search(r"💡 (Take \d+) and put it (where \d+ is)", ada.view.text)):
        await (racko_turn(ada) if "💡 Draw" in ada.view else ada.tap("Hint"))
    assert found[2] in await ada.tap(found[1])
    assert found[0] in await ada.tap("Cancel")


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize("place", [0, 1], ids=["Draw", "Take"])
async def test_a_second_tap_in_the_same_place_does_nothing(world, place, hints):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hints=hints)
    before = ada.view
    count, label = len(rows(world, before)), rows(world, before)[-2][place]["label"]
    holding = await ada.tap(label)
    assert len(rows(world, holding)) == count
    assert rows(world, holding)[-2][place]["disabled"]
    assert (await ada.click_late(before, label)).text == holding.text


BOXES = """box => {
    const frame = box.getBoundingClientRect();
    return [...box.querySelectorAll("button")].filter(each => each.innerText.trim()).map(button => {
        const {left, right, top, bottom} = button.getBoundingClientRect();
        const spans = [frame.top, frame.bottom].map(edge => [top - edge, bottom - edge]);
        return [button.innerText.trim(), !button.disabled, left, right, spans];
    });
}"""


async def on_a_phone(world, friend, browser, width=360):
    """Each button of the newest message, with its span as measured from either end of that."""
    async with world.env.preview(
        world.channel, viewers=[friend.member], layout="channel"
    ) as preview:
        page = await browser.new_page(viewport={"width": width, "height": 900})
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        return await page.locator(".component-container").last.evaluate(BOXES)


def under_the_finger(before, tapped, after):
    """The lit buttons that overlap one that was there, whichever end of the message stays put."""
    return {
        label
        for old_label, _enabled, old_left, old_right, old_spans in before
        if re.fullmatch(tapped, old_label)
        for label, enabled, left, right, spans in after
        if enabled and left < old_right and old_left < right
        for (top, bottom), (old_top, old_bottom) in zip(spans, old_spans, strict=True)
        if top < old_bottom and old_top < bottom
    }


@pytest.mark.slow
@pytest.mark.parametrize("game", ["daily", "with hints"])
async def test_on_a_phone_no_move_comes_under_the_finger_that_drew(world, game):
    [ada] = world.friends(1)
    if game == "daily":
        screen = await ada.slash("racko daily")
    else:
        await world.start("racko", [ada], computers=1, hints=True)
        screen = await ada.click(await ada.slash("racko rack"), "Hint")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        before = await on_a_phone(world, ada, browser)
        await ada.click(screen, "Draw")
        after = await on_a_phone(world, ada, browser)
    assert sum(enabled for label, enabled, *_place in after if label != "Hint") == 11
    assert under_the_finger(before, "Draw|Hint", after) <= {"Hint"}


@pytest.mark.slow
async def test_a_rack_does_not_wrap_on_the_narrowest_phone(world):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=3, hints=True)
    await ada.click(await ada.slash("racko rack"), "Draw")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        buttons = await on_a_phone(world, ada, browser, width=320)
    lines = Counter(spans[0][0] for *_rest, spans in buttons)
    assert list(lines.values()) == [len(row) for row in rows(world, ada.view)] == [4, 4, 2, 2, 2]


@pytest.mark.slow
async def test_on_a_phone_share_does_not_come_under_the_last_card(world):
    [ada] = world.friends(1)
    screen = await ada.click(await take_turn(ada, await ada.slash("racko daily")), "Draw")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path())
        before = await on_a_phone(world, ada, browser)
        await play_out(ada, await ada.click(screen, screen.enabled[-1]))
        after = await on_a_phone(world, ada, browser)
    assert [label for label, enabled, *_rest in after if enabled] == ["Review", "Share"]
    assert under_the_finger(before, r"\d+", after) == set()


async def test_finish_now_is_offered_once_a_hand_is_scored(world):
    friends = world.friends(2)
    await world.start("racko", friends)
    offer = await friends[0].slash("racko stop")
    assert offer.enabled == ["Abandon", "Keep playing"]
    assert "Finish now" not in offer
    while "hand 2" not in world.board:
        await racko_turn(whose_turn(friends))
    for friend in friends:
        await friend.click(await friend.slash("racko stop"), "Finish now")
    assert "wins the match" in world.board


@pytest.mark.parametrize("hands", [1, 3])
async def test_one_of_two_is_asked_before_leaving_and_the_result_says_forfeit(world, hands):
    ada, bo = friends = world.friends(2)
    await world.start("racko", friends, hands_played=hands)
    question = await refused(world, bo.slash("racko leave"))
    assert "If you leave now, Ada wins" in question
    assert ("rating" in question) == (hands == 3)
    await refused(world, bo.click(question, "Stay"))
    await racko_turn(whose_turn(friends))

    question = await bo.slash("racko leave")
    await world.restart()
    assert "You have left" in await bo.click(question, "Leave")
    for screen in (world.board, ada.dms[-1]):
        assert "Ada wins, as the only one still playing" in screen
    assert world.board.files == {}
    assert "one player was left" in await ada.slash("scores history")


async def test_the_log_says_that_a_computer_plays_on_for_one_of_three(world):
    friends = world.friends(3)
    await world.start("racko", friends)
    leaver = whose_turn(friends)
    await racko_turn(leaver)
    assert "You have left" in await leaver.slash("racko leave")
    others = [friend for friend in friends if friend is not leaver]
    for screen in (world.board, others[0].view):
        assert f"{leaver.name} has left, so a computer plays their cards" in screen
    for _turn in range(2):
        await racko_turn(whose_turn(others))
    movers = re.findall(r"-# (.*) (?:drew|took)", world.board.text)
    assert (movers[0], movers[-1]) == (leaver.name, f"Computer (for {leaver.name})")
    while "hand 2" not in world.board:
        await racko_turn(whose_turn(others))
    for screen in (world.screens()[-2], others[0].view):
        assert f"Computer (for {leaver.name}) +" in screen
    assert "forfeit" not in world.board


async def test_a_relaxed_lobby_says_its_days_and_offers_one_hand_first(world):
    [ada] = world.friends(1)
    lobby = await ada.slash("racko start", pace="relaxed")
    assert "About 50 days" in lobby
    assert "One hand takes about 6 days" in lobby
    assert lobby.enabled[0] == "One hand"
    lobby = await ada.click(lobby, "One hand")
    assert "About 6 days" in lobby
    assert "takes about" not in lobby
    await ada.slash("racko stop")
    assert re.search(r"About \d+ days", (await ada.slash("rackare start", pace="relaxed")).text)


@pytest.mark.parametrize("hands", [1, 2])
async def test_the_standings_have_a_chart_only_after_more_than_one_hand(world, hands):
    [ada] = world.friends(1)
    await world.start("racko", [ada], computers=1, hands_played=hands)
    await finish_racko(world, [ada])
    assert len(world.board.files) == hands - 1
