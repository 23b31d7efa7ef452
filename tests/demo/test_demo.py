"""`rackbot demo`, as a process and in a browser."""

import re
import signal
import socket
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright, expect

from bot.cli import main
from tests.support.browser import DEMO, Visitor, chromium_path, running_demo

NUMBER = re.compile(r"^\d+$")


@pytest.fixture
async def visitor(tmp_path):
    path = chromium_path()
    with running_demo(tmp_path) as (process, url):
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=path)
            page = await browser.new_page(viewport={"width": 390, "height": 720})
            await page.goto(url)
            yield Visitor(page)
        process.terminate()
        assert process.stdout.read() == "Press Ctrl-C to end.\nThe demo has ended.\n"


async def nothing_is_dead(visitor):
    """Check that the page has no link out, no countdown, and no word of DMs."""
    assert await visitor.channel.locator("a[href*='discord.com'], .discord-timestamp").count() == 0
    assert "DM" not in await visitor.channel.inner_text()


@pytest.mark.slow
async def test_the_first_screen_offers_both_games_and_one_tap_starts_either(visitor):
    for label in ("Rack-O", "Rackare!"):
        await expect(visitor.button(label)).to_be_in_viewport(ratio=1)
    await visitor.tap("Rack-O")
    await expect(visitor.button("Draw")).to_be_in_viewport(ratio=1)
    await visitor.tap("Draw")
    drawn = re.search(r"You drew (\d+)", await visitor.channel.inner_text())[1]
    await visitor.tap(await visitor.channel.get_by_role("button", name=NUMBER).first.inner_text())
    await expect(visitor.button(drawn)).to_be_visible()
    await nothing_is_dead(visitor)

    await visitor.tap("Rackare!")
    await expect(visitor.button("Play")).to_be_in_viewport(ratio=1)
    await nothing_is_dead(visitor)
    await visitor.lay()
    await visitor.sees("won round 1")
    await nothing_is_dead(visitor)
    await visitor.tap("Read all")
    await visitor.tap("A")
    await visitor.sees("won round 2")


@pytest.mark.slow
async def test_the_others_vote_and_the_vote_closes_with_no_further_click(visitor):
    await visitor.tap("Rackare! by vote")
    await visitor.lay()
    await visitor.sees("Waiting for Elk")
    await visitor.vote()
    await visitor.sees(re.compile("won round 1|The vote settled nothing"))


@pytest.mark.slow
async def test_a_seat_that_the_visitor_takes_is_theirs_and_a_plain_member_needs_agreement(visitor):
    await visitor.tap("Rackare!")
    await visitor.sit_as("Owl")
    await visitor.sees("Waiting for Elk, whose")
    await visitor.command("/settings")
    await visitor.sees("That needs the Manage Server permission")
    await visitor.sit_as("Elk")
    await visitor.lay()
    await visitor.sees("Waiting for Owl, whose")
    await visitor.sit_as("Owl")
    await visitor.command("/rackare stop")
    await visitor.tap("Abandon")
    await visitor.sees("Owl wants to abandon")
    await visitor.sees("Owl, Fox stopped Rackare!")
    await visitor.sees("Try another game")


@pytest.mark.slow
async def test_a_first_start_is_not_refused_and_the_guide_follows_the_admins_language(visitor):
    await visitor.command("/racko start")
    await visitor.sees("(1 of 4): Elk (host)")
    await visitor.command("/racko stop")
    await visitor.command("/rackare start")
    await visitor.sees("Elk (host), Fox, Owl")
    await visitor.command("/settings")
    await visitor.pick("Language: as set in Discord", "Language: Svenska")
    await visitor.sees("Tryck på ett spel för att spela")
    await visitor.tap("Dela ut")
    await visitor.sees("Du är Rackarkung")


@pytest.mark.slow
async def test_the_daily_prompt_is_played_with_simulated_members_over_three_days(visitor):
    await visitor.tap("Daily Rackare!")
    await visitor.lay()
    await visitor.tap("Skip to tomorrow")
    await visitor.sees("2026-01-02")
    await visitor.tap("Answer")
    for number in (1, 2):
        await visitor.sees(f"vote {number}")
        await visitor.tap("A")
    await visitor.lay()
    await expect(visitor.button("Skip to tomorrow")).to_be_in_viewport(ratio=1)
    await visitor.tap("Skip to tomorrow")
    await visitor.sees("won the day")
    await visitor.tap("Answer")
    await visitor.sees(re.compile("Yours.*2026-01-01"))


@pytest.mark.slow
async def test_a_game_night_starts_and_the_visitor_hosts_it(visitor):
    for _night in range(2):
        await visitor.tap("Game night")
        await visitor.sees(re.compile("Game night!.*@Elk.*@Fox.*@Owl.*nobody yet"))
        await expect(visitor.button("Join")).to_be_in_viewport(ratio=1)
        await visitor.tap("Join")
        await visitor.sees("Elk (host), Fox, Owl")
        await visitor.tap("Deal")
        await visitor.sees("round 1")
    await nothing_is_dead(visitor)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_ignores_settings_and_leaves_nothing_behind(tmp_path, ending):
    (tmp_path / ".env").write_text("DATABASE_PATH=real.db\nSHARD_COUNT=many\n")
    with running_demo(tmp_path) as (process, _url):
        assert list(tmp_path.glob("*/demo.db"))
        process.send_signal(ending)
        assert process.stdout.read() == "Press Ctrl-C to end.\nThe demo has ended.\n"
        assert process.wait() == 0
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_a_taken_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*DEMO, "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.endswith("Choose another with --port.\n")
    assert "Traceback" not in ended.stderr


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.setattr(sys, "argv", ["rackbot", "demo"])
    with pytest.raises(SystemExit, match=r'pip install "\.\[demo\]"'):
        main()
