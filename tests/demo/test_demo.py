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
            page = await browser.new_page(viewport={"width": 1100, "height": 900})
            await page.goto(url)
            yield Visitor(page)
        process.terminate()
        assert process.stdout.read() == "Press Ctrl-C to end.\nThe demo has ended.\n"


async def test_a_visitor_plays_a_racko_turn_and_a_rackare_round(visitor):
    await visitor.sees("A simulation")
    await visitor.sees("Your turn")
    await expect(visitor.button("Draw")).to_be_in_viewport()
    await visitor.tap("Draw")
    await visitor.sees("You drew")
    text = await visitor.channel.inner_text()
    drawn = re.search(r"You drew (\d+)", text)[1]
    await visitor.tap(await visitor.channel.get_by_role("button", name=NUMBER).first.inner_text())
    await expect(visitor.button("Draw")).to_be_enabled()
    await expect(visitor.button(drawn)).to_be_visible()

    await visitor.tap("Rackare")
    await visitor.sees("Your cards")
    await visitor.lay()
    await visitor.sees("Waiting for Fox. Viewing as")
    await visitor.sit_as("Fox")
    await visitor.lay()
    await visitor.sees("Waiting for Owl. Viewing as")
    await visitor.sit_as("Owl")
    await visitor.tap("Read all")
    await visitor.tap("A")
    await visitor.sees("won round 1")


async def test_a_vote_closes_with_no_further_click(visitor):
    await visitor.tap("By vote")
    await visitor.sees("Your cards")
    await visitor.lay()
    await visitor.sit_as("Fox")
    await visitor.lay()
    await visitor.sit_as("Owl")
    await visitor.tap("Read all")
    await visitor.vote()
    for seat in ("Elk", "Fox"):
        await visitor.sit_as(seat)
        await visitor.vote()
    await visitor.sees(re.compile("won round 1|The vote settled nothing"))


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
