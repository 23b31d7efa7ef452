"""The demo in a browser at 360x720. It runs in this process, with a seed and shorter waits."""

import asyncio
import logging
import re

import pytest
from playwright.async_api import expect

from bot.demo import simulated_players, simulator
from bot.demo.server import demo_server
from bot.games.rackare import phases
from bot.games.rackare.types import Verb
from bot.tables import deadlines
from cogs.rackare.ui import RackareUI
from cogs.table import clicks
from tests.support.browser import PHONE, Visitor, visiting

pytestmark = pytest.mark.slow

SEED = 3
WELCOME = "Tap a game to play it"


@pytest.fixture
async def pages(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(phases, "RESULT_SECONDS", 1)
    monkeypatch.setattr(deadlines, "CLOSING_SECONDS", 1)
    monkeypatch.setattr(simulated_players, "AGREEING_SECONDS", 1)
    monkeypatch.setitem(RackareUI.demo_verbs, Verb.CHOOSE, 0)
    async with demo_server(tmp_path, SEED) as server, server.preview(0) as pages:
        refreshing = asyncio.create_task(server.keep_fresh(pages))
        yield pages
        assert refreshing.cancel(), refreshing.exception()
        assert pages.env.errors == []
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
async def visitor(pages):
    async with visiting(pages.url) as visitor:
        yield visitor


def table_of(pages):
    return pages.env.bot.services.tables.in_channel(pages.channel.id)


async def test_a_hand_of_racko_and_the_daily_hand_are_played_to_their_ends(visitor, pages):
    await visitor.tap("Rack-O")
    await visitor.finds_nothing_broken()
    await visitor.play_rack()
    assert table_of(pages) is None
    assert await visitor.channel.locator("img").count() > 0
    await visitor.finds_nothing_broken()

    await visitor.choose("Daily Rack-O")
    await visitor.play_rack()
    await visitor.tap("Share")
    await visitor.finds_nothing_broken()


async def test_a_game_of_rackare_is_played_to_its_end(visitor, pages):
    await visitor.tap("Rackare!")
    rounds_as_king = 0
    while table := table_of(pages):
        if table.awaited != (0,):
            await asyncio.sleep(0.1)
        elif table.state.round.king == 0:
            await visitor.tap("Read all")
            await visitor.tap("A")
            rounds_as_king += 1
        else:
            await visitor.sees(f"Round {table.status.round} ·")
            await visitor.lay()
    assert rounds_as_king > 0
    await visitor.has_on_screen(visitor.channel.locator(".component-button").last)
    await visitor.finds_nothing_broken()


async def test_the_daily_prompt_is_played_with_simulated_members_over_three_days(visitor):
    await visitor.tap("Daily Rackare!")
    await visitor.lay()
    await visitor.tap("Skip to tomorrow")
    await visitor.tap("Answer")
    for number in (1, 2):
        await visitor.sees(f"vote {number}")
        await visitor.tap("A")
    await visitor.lay()
    await visitor.tap("Skip to tomorrow")
    await visitor.sees("won the day")
    await visitor.finds_nothing_broken()
    await visitor.tap("Answer")
    await visitor.sees("Yours")


async def test_the_votes_stay_on_a_short_screen_and_close_with_no_further_tap(visitor):
    await visitor.tap("Rackare! by vote")
    await visitor.lay()
    await visitor.page.set_viewport_size({"width": 360, "height": 400})
    await visitor.sees("Waiting for Elk")
    await visitor.vote()
    await visitor.sees(re.compile("won round 1|The vote settled nothing"))


async def test_a_game_night_starts_and_the_visitor_hosts_it(visitor):
    for _night in range(2):
        await visitor.choose("Game night")
        await visitor.sees("@Elk")
        await visitor.tap("Join")
        await visitor.sees("Elk (host), Fox, Owl")
        await visitor.tap("Deal")
        await visitor.sees("round 1")
    await visitor.finds_nothing_broken()


async def test_a_seat_that_the_visitor_takes_is_theirs_and_a_plain_member_needs_agreement(
    visitor, pages
):
    await visitor.tap("Rackare!")
    await visitor.sit_as("Owl")
    await visitor.has_on_screen(visitor.channel.get_by_text("Waiting for Elk, whose"))
    await visitor.command("/settings")
    await visitor.has_on_screen(visitor.channel.get_by_text("Manage Server"))
    await visitor.sit_as("Elk")
    await visitor.lay()
    await visitor.has_on_screen(visitor.channel.get_by_text("Waiting for Owl, whose"))
    await visitor.sit_as("Owl")
    await visitor.command("/rackare stop")
    await visitor.tap("Abandon")
    await visitor.sees("Owl, Fox stopped")
    assert table_of(pages) is None


async def test_a_first_start_is_not_refused_and_the_guide_follows_the_admins_language(visitor):
    await visitor.command("/racko start")
    await visitor.has_on_screen(visitor.button("Deal"))
    await visitor.command("/racko stop")
    await visitor.command("/rackare start")
    await visitor.sees("Elk (host), Fox, Owl")
    await visitor.command("/settings")
    await visitor.pick("Language: as set in Discord", "Language: Svenska")
    await visitor.sees("Tryck på ett spel för att spela")
    await visitor.choose("Dagens Rack-O")
    await visitor.has_on_screen(visitor.button("Dra"))


async def test_the_limit_on_taps_is_for_each_second(visitor, monkeypatch):
    await visitor.tap("Rackare!")
    monkeypatch.setattr(clicks, "CLICKS_A_SECOND", 2)
    for _attempt in range(2):
        await asyncio.sleep(1)
        await visitor.tap("1")
        await visitor.tap("Undo")
    assert "taps a second" not in await visitor.channel.inner_text()


async def test_the_bot_counts_down_and_then_reads_for_the_king(visitor, pages, monkeypatch):
    monkeypatch.setattr(phases, "BEGIN_SECONDS", 4)
    monkeypatch.setattr(phases, "SENTENCE_SECONDS", 1)
    await visitor.sit_as("Owl")
    await visitor.tap("Rackare!")
    await visitor.lay()
    countdown = visitor.messages.last.locator(".discord-timestamp")
    await visitor.has_on_screen(visitor.button("Read all"))
    await expect(countdown).to_have_text(re.compile("in [12] second"))
    await visitor.tap("A")
    await visitor.sees("won round 2")


async def test_a_visitor_who_is_away_for_a_day_plays_on(visitor, pages):
    await visitor.tap("Rackare!")
    table = table_of(pages)
    simulator.move_date(pages.env)
    with pages.env.time_context():
        pages.env.bot.services.deadlines.set(table)  # Its timer is now overdue.
    async with visitor.page.expect_event("load"):
        pages._pages.pop(await visitor.page.evaluate("window.simcordPreview.contextId"))
    assert table_of(pages).status == table.status
    await visitor.lay()
    await visitor.tap("Read all")  # So the other seats have played in round 2.
    await visitor.tap("A")
    await visitor.sees("won round 2")


async def test_deleted_messages_come_back_and_chat_and_pins_stop_nothing(visitor):
    welcome = visitor.messages.filter(has_text=WELCOME)
    await visitor.use_menu(welcome, "Delete")
    await visitor.tap("Daily Rackare!")
    await visitor.lay()
    await visitor.use_menu(visitor.messages.filter(has_text="Skip to tomorrow"), "Delete")
    await visitor.use_menu(welcome, "Delete")
    await visitor.use_menu(welcome, "Pin")
    await visitor.say("hello")
    await visitor.tap("Skip to tomorrow")
    await visitor.choose("Rack-O")
    for _hand_and_then_board in range(2):
        await visitor.use_menu(visitor.messages.last, "Delete")
    await visitor.tap("My cards")
    await visitor.tap("Draw")
    await expect(welcome).to_have_count(1)
    await expect(visitor.page.locator("#toolbar :is(button, summary):visible")).to_have_count(1)


async def test_a_tap_on_an_outdated_page_counts_only_if_its_button_is_still_there(visitor, pages):
    await visitor.tap("Rackare!")
    other = Visitor(await visitor.page.context.browser.new_page(viewport=PHONE))
    await other.page.goto(pages.url)
    await other.has_on_screen(other.button("1"))
    state = "**/api/state"
    await other.page.route(state, lambda _route: None)  # It gets no updates.

    await visitor.say("hello")
    await other.button("1").click()
    await expect(visitor.button("Undo")).to_be_enabled()

    await other.page.unroute(state)
    await other.page.reload()
    await other.has_on_screen(other.button("Undo"))
    await other.page.route(state, lambda _route: None)
    await visitor.tap("Undo")
    await visitor.lay()
    async with other.page.expect_response("**/api/action") as answered:
        await other.button("2").click()
    assert (await (await answered.value).json())["rejected"]
